//! The statistics of a column chunk. Those of a page follow the same rules.

use super::Bounds;
use crate::buffer::Layout;
use crate::filter::{Domain, Scalar};
use crate::format::{
    ColumnChunk, ColumnOrder, Extent, Footer, PhysicalType, Statistics, Writer, claim,
};
use crate::schema::{DataType, Leaf};

/// What can be believed about one column chunk.
pub struct ChunkStatistics<'a> {
    pub chunk: ColumnChunk<'a>,
    pub(super) leaf: &'a Leaf,
    pub(super) domain: Domain,
    order: ColumnOrder,
    writer: Writer,
    /// The number of values and nulls.
    slots: u64,
}

impl<'a> ChunkStatistics<'a> {
    /// `None` if the chunk lacks its key or cannot be parsed, which is for its reader to report.
    pub fn new(
        footer: &'a Footer,
        row_group: usize,
        column: usize,
        leaf: &'a Leaf,
    ) -> Option<Self> {
        let chunk = footer.chunk(row_group, column).ok().filter(|chunk| !chunk.lacks_key)?;
        let rows = footer.row_groups[row_group].rows as u64;
        Some(Self {
            slots: if leaf.max_repetition == 0 { rows } else { chunk.level_count },
            chunk,
            leaf,
            domain: Domain::of(leaf),
            order: footer.column_order(column),
            writer: footer.writer,
        })
    }

    /// Of the whole chunk.
    pub fn bounds(&self) -> Bounds<'a> {
        let bounds = self.consistent_bounds().unwrap_or_else(|| self.schema_bounds());
        Bounds { geospatial: self.chunk.geospatial, ..bounds }
    }

    /// Where the column index lies, if anything in it could be believed.
    pub fn column_index(&self) -> Option<Extent> {
        let is_useful = self.writer.is_believed(claim::COLUMN_INDEX)
            && (self.believes_bounds() || self.believes_null_counts())
            && self.consistent_bounds().is_some();
        Some(self.chunk.column_index).filter(|extent| extent.is_present() && is_useful)
    }

    /// Where the Bloom filter lies, if there is one that can be believed.
    pub fn bloom_filter(&self) -> Option<Extent> {
        let is_believed = self.writer.is_believed(claim::BLOOM_FILTER);
        Some(self.chunk.bloom_filter).filter(|extent| extent.is_present() && is_believed)
    }

    /// Whether every value is an entry of the dictionary.
    pub fn is_all_dictionary(&self) -> bool {
        matches!(self.chunk.page_counts, Some((_, 0)))
    }

    pub(super) fn statistics(&self) -> Statistics<'a> {
        self.chunk.statistics.unwrap_or_default()
    }

    fn consistent_bounds(&self) -> Option<Bounds<'a>> {
        self.believe(&self.statistics(), Some(self.slots))
    }

    /// What holds without any statistics.
    pub(super) fn schema_bounds(&self) -> Bounds<'static> {
        Bounds {
            may_have_null: self.leaf.max_definition > 0 || self.leaf.data_type == DataType::Null,
            may_have_nan: matches!(self.domain, Domain::Float { .. }),
            ..Bounds::UNKNOWN
        }
    }

    /// The believed part of the statistics of so many slots. `None` if they contradict themselves
    /// or the schema: even a count that is not believed then discredits the bounds beside it.
    pub(super) fn believe<'b>(
        &self,
        statistics: &Statistics<'b>,
        slots: Option<u64>,
    ) -> Option<Bounds<'b>> {
        let nulls = statistics.null_count.unwrap_or(0);
        let nans = statistics.nan_count.unwrap_or(0);
        let is_all_null = slots.is_some() && statistics.null_count == slots;
        if slots.is_some_and(|slots| nulls.saturating_add(nans) > slots)
            || nulls > 0 && self.leaf.max_definition == 0
            || is_all_null && statistics.has_bounds()
        {
            return None;
        }

        let mut bounds = self.schema_bounds();
        if self.believes_bounds() {
            [bounds.min, bounds.max] = self.consistent_pair(statistics)?;
            bounds.max = bounds.max.filter(|_| self.believes_max());
            bounds.may_have_nan &= statistics.nan_count != Some(0) || self.has_nan(statistics);
        }
        if self.believes_null_counts() {
            bounds.null_count = statistics.null_count;
            bounds.may_have_null &=
                statistics.null_count != Some(0) || self.leaf.data_type == DataType::Null;
            bounds.may_have_value = !is_all_null;
            bounds.may_have_nan &= !is_all_null;
        }
        Some(bounds)
    }

    /// The minimum and the maximum. `None` if they cross, or the deprecated pair differs.
    fn consistent_pair<'b>(&self, statistics: &Statistics<'b>) -> Option<[Option<Scalar<'b>>; 2]> {
        let mut pair = self.scalars([statistics.min, statistics.max]);
        if self.is_signed_order() {
            let deprecated = self.scalars([statistics.deprecated_min, statistics.deprecated_max]);
            let differ = |(new, old): (&Option<Scalar>, &Option<Scalar>)| {
                new.zip(*old).is_some_and(|(new, old)| new != old)
            };
            if pair.iter().zip(&deprecated).any(differ) {
                return None;
            }
            if statistics.min.is_none() && statistics.max.is_none() {
                pair = deprecated;
            }
        }
        (!matches!(pair, [Some(min), Some(max)] if min > max)).then_some(pair)
    }

    /// Neither, if one is no value of the column's type. A NaN is dropped alone.
    fn scalars<'b>(&self, pair: [Option<&'b [u8]>; 2]) -> [Option<Scalar<'b>>; 2] {
        let fit = pair.into_iter().flatten().all(|bound| self.fits(bound));
        pair.map(|bound| self.domain.bound(bound.filter(|_| fit)?))
    }

    fn fits(&self, bound: &[u8]) -> bool {
        match (self.leaf.layout, &self.leaf.data_type, bound.first_chunk()) {
            (Layout::Fixed(width), ..) if bound.len() != width => false,
            (_, &DataType::Int { bits: bits @ (8 | 16), is_signed }, Some(bytes)) => {
                let least = if is_signed { -(1 << (bits - 1)) } else { 0 };
                (least..least + (1 << bits)).contains(&i32::from_le_bytes(*bytes))
            }
            _ => true,
        }
    }

    /// Whether a bound of a float column is NaN.
    fn has_nan(&self, statistics: &Statistics) -> bool {
        [statistics.min, statistics.max]
            .into_iter()
            .flatten()
            .any(|it| self.domain.bound(it).is_none())
    }

    /// Whether comparing the physical values as signed, as the deprecated pair does, gives the
    /// column's order.
    fn is_signed_order(&self) -> bool {
        use PhysicalType::{ByteArray, FixedLenByteArray, Int96};
        !matches!(self.leaf.physical, ByteArray | FixedLenByteArray | Int96)
            && !matches!(self.leaf.data_type, DataType::Int { is_signed: false, .. })
    }

    fn believes_bounds(&self) -> bool {
        let is_order_understood = match self.order {
            ColumnOrder::TypeDefined => self.domain != Domain::Int96,
            ColumnOrder::Ieee754Total => matches!(self.domain, Domain::Float { .. }),
            ColumnOrder::Int96Timestamp => self.domain == Domain::Int96,
            ColumnOrder::Unrecognised => false,
        };
        let is_categorical = self.writer.orders_by_category() && self.chunk.has_dictionary();
        self.leaf.is_ordered
            && self.leaf.data_type != DataType::Null
            && is_order_understood
            && !is_categorical
            && self.writer.is_believed(self.bounds_claim())
    }

    fn bounds_claim(&self) -> u32 {
        match (self.domain, &self.leaf.data_type, self.leaf.layout) {
            (Domain::Bytes, ..) => claim::BYTES,
            (Domain::Float { .. }, ..) => claim::FLOATS,
            (Domain::BigEndianDecimal, _, Layout::Variable) => claim::VARIABLE_DECIMALS,
            (Domain::BigEndianDecimal, ..) => claim::FIXED_DECIMALS,
            (_, DataType::Decimal { .. }, _) => claim::INT_DECIMALS,
            // A narrower unsigned value is a positive INT32, so both orders agree.
            (Domain::Integer { bits: 32.., is_signed: false } | Domain::Int96, ..) => {
                claim::UNSIGNED
            }
            (Domain::Integer { .. }, ..) => claim::SIGNED,
        }
    }

    /// A minimum that is cut short is still a lower bound, but a maximum must be rounded up. A
    /// writer that says whether it is exact has thought of that, for the pages too.
    fn believes_max(&self) -> bool {
        self.domain != Domain::Bytes
            || self.writer.is_believed(claim::UNFLAGGED_MAX)
            || self.statistics().is_max_exact.is_some()
    }

    fn believes_null_counts(&self) -> bool {
        let is_repeated = self.leaf.max_repetition > 0;
        self.writer.is_believed(if is_repeated { claim::LIST_NULLS } else { claim::NULLS })
    }
}
