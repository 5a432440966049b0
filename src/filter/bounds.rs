//! Which of a file's statistics can be believed. Wrong bounds lose rows, so doubt drops them.

use super::{Domain, Key};
use crate::buffer::Layout;
use crate::format::{ColumnOrder, Footer, PhysicalType, Statistics, Writer};
use crate::schema::{DataType, Leaf};

/// What is known of some values. The bounds enclose them, NaN aside, and need not be among them.
#[derive(Clone, Copy, Default)]
pub struct Bounds<'a> {
    pub min: Option<Key<'a>>,
    pub max: Option<Key<'a>>,
    pub null_count: Option<u64>,
    pub may_have_null: bool,
    pub may_have_nan: bool,
}

/// The rules for one column of one file.
pub struct StatisticsValidity<'a> {
    leaf: &'a Leaf,
    domain: Domain,
    order: ColumnOrder,
    writer: Writer,
}

impl<'a> StatisticsValidity<'a> {
    pub fn new(footer: &Footer, column: usize, leaf: &'a Leaf) -> Self {
        Self {
            leaf,
            domain: Domain::of(leaf),
            order: footer.column_order(column),
            writer: footer.writer,
        }
    }

    pub fn bounds<'b>(&self, statistics: &Statistics<'b>) -> Bounds<'b> {
        let (min, max) = self.keys(statistics).unwrap_or_default();
        Bounds {
            min,
            max,
            null_count: statistics.null_count.filter(|_| !self.writer.undercounts_nulls()),
            may_have_null: self.leaf.data_type == DataType::Null
                || self.leaf.max_definition > 0
                    && !(statistics.null_count == Some(0) && self.writer.counts_every_null()),
            may_have_nan: matches!(self.domain, Domain::Float { .. })
                && statistics.nan_count != Some(0),
        }
    }

    fn keys<'b>(&self, statistics: &Statistics<'b>) -> Option<(Option<Key<'b>>, Option<Key<'b>>)> {
        let (min, max) = match (statistics.min, statistics.max) {
            (None, None) if self.is_signed_order() => {
                (statistics.signed_min, statistics.signed_max)
            }
            pair => pair,
        };
        let is_misordered =
            self.writer.orders_all_as_signed() && !self.is_signed_order() && min != max;
        if !self.has_usable_order()
            || is_misordered
            || ![min, max].into_iter().flatten().all(|it| self.fits(it))
        {
            return None;
        }
        match (min.and_then(|min| self.domain.key(min)), max.and_then(|max| self.domain.key(max))) {
            // Polars has written these for UInt64 and for decimals.
            (Some(min), Some(max)) if *min > *max => None,
            pair => Some(pair),
        }
    }

    fn is_byte_array(&self) -> bool {
        matches!(self.leaf.physical, PhysicalType::ByteArray | PhysicalType::FixedLenByteArray)
    }

    /// Whether comparing the physical values as signed gives the column's order.
    fn is_signed_order(&self) -> bool {
        let is_unsigned = matches!(self.leaf.data_type, DataType::Int { is_signed: false, .. });
        !self.is_byte_array() && !is_unsigned && self.domain != Domain::Int96
    }

    fn has_usable_order(&self) -> bool {
        let is_understood = match self.order {
            ColumnOrder::TypeDefined => self.domain != Domain::Int96,
            ColumnOrder::Ieee754Total => matches!(self.domain, Domain::Float { .. }),
            ColumnOrder::Int96Timestamp => self.domain == Domain::Int96,
            ColumnOrder::Unrecognised => false,
        };
        let is_garbled = match (&self.leaf.data_type, self.leaf.physical) {
            (DataType::Null, _) => true,
            (DataType::Decimal { .. }, PhysicalType::Int32) => {
                self.writer.garbles_int32_decimal_bounds()
            }
            _ => self.is_byte_array() && self.writer.garbles_binary_bounds(),
        };
        self.leaf.is_ordered && is_understood && !is_garbled
    }

    /// Whether a bound is a value of the column's type.
    fn fits(&self, bound: &[u8]) -> bool {
        let narrow_bits = match self.leaf.data_type {
            DataType::Int { bits: bits @ (8 | 16), is_signed } => Some((bits, is_signed)),
            _ => None,
        };
        match (self.leaf.layout, narrow_bits, bound.first_chunk()) {
            (Layout::Fixed(width), ..) if bound.len() != width => false,
            (_, Some((bits, is_signed)), Some(bytes)) => {
                let least = if is_signed { -(1 << (bits - 1)) } else { 0 };
                (least..least + (1 << bits)).contains(&i32::from_le_bytes(*bytes))
            }
            _ => true,
        }
    }
}
