//! Which of a file's statistics can be believed. Wrong bounds lose rows, so doubt drops them.

use super::{Domain, Key};
use crate::buffer::{Layout, try_push};
use crate::format::{
    ColumnChunk, ColumnIndex, ColumnOrder, Extent, Footer, PhysicalType, Statistics, Writer,
};
use crate::schema::{DataType, Leaf};
use alloc::vec::Vec;

/// What is known of the slots of a column chunk or a page. Under a list, a null or empty list
/// takes one slot, which counts as a null.
#[derive(Clone, Copy)]
pub struct Bounds<'a> {
    /// The bounds enclose the values, NaN aside, and need not be among them.
    pub min: Option<Key<'a>>,
    pub max: Option<Key<'a>>,
    pub may_have_null: bool,
    pub may_have_nan: bool,
    /// False if every slot is null. NaN is a value.
    pub may_have_value: bool,
    /// For display. A predicate needs only the flags.
    pub null_count: Option<u64>,
}

impl Bounds<'_> {
    pub const UNKNOWN: Self = Self {
        min: None,
        max: None,
        may_have_null: true,
        may_have_nan: true,
        may_have_value: true,
        null_count: None,
    };
}

/// Why a column index gives no bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IndexFault {
    /// It is damaged, or contradicts itself or the schema.
    Unusable,
    /// It contradicts the chunk's statistics. Either may be wrong, so no verdict that came from
    /// [`ChunkStatistics::bounds`] stands.
    ContradictsChunk,
}

/// What can be believed about one column chunk.
pub struct ChunkStatistics<'a> {
    pub chunk: ColumnChunk<'a>,
    leaf: &'a Leaf,
    domain: Domain,
    order: ColumnOrder,
    writer: Writer,
}

impl<'a> ChunkStatistics<'a> {
    /// `None` if the chunk is encrypted or cannot be parsed, which is for its reader to report.
    pub fn new(
        footer: &'a Footer,
        row_group: usize,
        column: usize,
        leaf: &'a Leaf,
    ) -> Option<Self> {
        Some(Self {
            chunk: footer.chunk(row_group, column).ok().filter(|chunk| !chunk.is_encrypted)?,
            leaf,
            domain: Domain::of(leaf),
            order: footer.column_order(column),
            writer: footer.writer,
        })
    }

    /// Of the whole chunk.
    pub fn bounds(&self) -> Bounds<'a> {
        self.believe(&self.chunk.statistics.unwrap_or_default(), Some(self.chunk.level_count))
    }

    /// Where the column index lies, if it is worth fetching.
    pub fn column_index(&self) -> Option<Extent> {
        Some(self.chunk.column_index).filter(|extent| extent.is_present())
    }

    /// Where the Bloom filter lies, if there is one that can be believed.
    pub fn bloom_filter(&self) -> Option<Extent> {
        Some(self.chunk.bloom_filter).filter(|extent| extent.is_present())
    }

    /// Whether every value is an entry of the dictionary.
    pub fn is_all_dictionary(&self) -> bool {
        matches!(self.chunk.page_counts, Some((_, 0)))
    }

    /// Of each page, from the bytes of the column index. `page_rows` has each page's number of
    /// rows, from the offset index.
    pub fn page_bounds<'b>(
        &self,
        index: &'b [u8],
        page_rows: &mut dyn ExactSizeIterator<Item = usize>,
    ) -> Result<Vec<Bounds<'b>>, IndexFault> {
        let unusable = |_| IndexFault::Unusable;
        let mut index = ColumnIndex::parse(index, page_rows.len()).map_err(unusable)?;
        let mut pages = Vec::new();
        for rows in page_rows {
            let (is_null_page, statistics) = index.next_page().map_err(unusable)?;
            let slots = (self.leaf.max_repetition == 0).then_some(rows as u64);
            let bounds = match statistics.null_count {
                _ if !is_null_page => self.believe(&statistics, slots),
                // parquet-mr has flagged every page as null, when it had no statistics for them.
                Some(nulls) if nulls != rows as u64 => return Err(IndexFault::Unusable),
                _ if self.leaf.max_definition == 0 => return Err(IndexFault::Unusable),
                _ => Bounds { may_have_value: false, may_have_nan: false, ..Bounds::UNKNOWN },
            };
            try_push(&mut pages, bounds).map_err(unusable)?;
        }
        Ok(pages)
    }

    fn believe<'b>(&self, statistics: &Statistics<'b>, slots: Option<u64>) -> Bounds<'b> {
        let (min, max) = self.keys(statistics).unwrap_or_default();
        let null_count = statistics.null_count.filter(|_| !self.writer.undercounts_nulls());
        let is_all_null =
            self.leaf.max_definition > 0 && null_count.is_some() && null_count == slots;
        Bounds {
            min,
            max,
            null_count,
            may_have_null: self.leaf.data_type == DataType::Null
                || self.leaf.max_definition > 0
                    && !(statistics.null_count == Some(0) && self.writer.counts_every_null()),
            may_have_nan: matches!(self.domain, Domain::Float { .. })
                && statistics.nan_count != Some(0)
                && !is_all_null,
            may_have_value: !is_all_null,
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

/// The older way to a chunk's bounds, which `wasm::describe` still takes.
pub struct StatisticsValidity<'a>(ChunkStatistics<'a>);

impl<'a> StatisticsValidity<'a> {
    pub fn new(footer: &Footer, column: usize, leaf: &'a Leaf) -> Self {
        let (domain, order) = (Domain::of(leaf), footer.column_order(column));
        Self(ChunkStatistics {
            chunk: ColumnChunk::default(),
            leaf,
            domain,
            order,
            writer: footer.writer,
        })
    }

    pub fn bounds<'b>(&self, statistics: &Statistics<'b>) -> Bounds<'b> {
        self.0.believe(statistics, None)
    }
}
