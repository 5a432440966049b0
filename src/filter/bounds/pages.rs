//! The bounds of each page, from a column index that agrees with itself and with its chunk.
//!
//! <https://github.com/apache/parquet-format/blob/master/PageIndex.md>

use super::{Bounds, ChunkStatistics};
use crate::buffer::try_push;
use crate::filter::{Domain, Scalar};
use crate::format::{BoundaryOrder, ColumnIndex, Statistics};
use alloc::vec::Vec;

/// Why a column index gives no bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IndexFault {
    /// It is damaged, or contradicts itself or the schema.
    Unusable,
    /// It contradicts the chunk's statistics. Either may be wrong, so no verdict that came from
    /// [`ChunkStatistics::bounds`] stands.
    ContradictsChunk,
}

impl ChunkStatistics<'_> {
    /// Of each page, from the bytes of the column index. `page_rows` has each page's number of
    /// rows, from the offset index.
    pub fn page_bounds<'b>(
        &self,
        index: &'b [u8],
        page_rows: &mut dyn ExactSizeIterator<Item = usize>,
    ) -> Result<Vec<Bounds<'b>>, IndexFault> {
        let unusable = |_| IndexFault::Unusable;
        let mut index = ColumnIndex::parse(index, page_rows.len()).map_err(unusable)?;
        let chunk = self.bounds();
        let mut pages = Vec::new();
        let (mut nulls, mut nans) = (Total::default(), Total::default());
        for rows in page_rows {
            let (is_null_page, mut statistics) = index.next_page().map_err(unusable)?;
            let bounds = self.believe_page(is_null_page, &mut statistics, rows as u64, &chunk);
            try_push(&mut pages, bounds.ok_or(IndexFault::Unusable)?).map_err(unusable)?;
            nulls.add(statistics.null_count);
            nans.add(statistics.nan_count);
        }

        let stated = self.statistics();
        if !nulls.allows(stated.null_count)
            || !nans.allows(stated.nan_count)
            || !pages.iter().all(|page| self.encloses(&chunk, page))
            || !reaches_exact_bounds(&pages, &chunk, &stated)
        {
            return Err(IndexFault::ContradictsChunk);
        }
        is_in_order(&pages, index.boundary_order).then_some(pages).ok_or(IndexFault::Unusable)
    }

    /// `None` for a contradiction. Makes `statistics` say what the null page flag does.
    fn believe_page<'b>(
        &self,
        is_null_page: bool,
        statistics: &mut Statistics<'b>,
        rows: u64,
        chunk: &Bounds,
    ) -> Option<Bounds<'b>> {
        // Under a list a page's slots are not known, so its null page flag cannot be checked.
        let slots = (self.leaf.max_repetition == 0).then_some(rows);
        // parquet-mr and Polars have flagged a page as null because they had no bounds for it.
        if statistics.null_count.zip(slots).is_some_and(|it| (it.0 == it.1) != is_null_page) {
            return None;
        }
        if is_null_page {
            // Its bounds only fill their places in the lists.
            (statistics.min, statistics.max) = (None, None);
            statistics.null_count = statistics.null_count.or(slots);
        } else if statistics.max.is_some_and(<[u8]>::is_empty) {
            // xitongsys/parquet-go and ClickHouse leave empty the bounds that they do not have.
            // They are real only for a page of empty strings, and then the chunk says so too.
            if self.domain != Domain::Bytes || chunk.min.is_none() {
                return Some(self.schema_bounds());
            }
        }
        self.believe(statistics, slots)
    }

    fn encloses(&self, chunk: &Bounds, page: &Bounds) -> bool {
        let [chunk_min, chunk_max, min, max] = [chunk.min, chunk.max, page.min, page.max];
        let is_below = |a: Option<Scalar>, b: Option<Scalar>| a.zip(b).is_some_and(|(a, b)| a < b);
        // Writers cut the strings of an index shorter than those of the footer.
        let is_cut = |page: Option<Scalar>, chunk: Option<Scalar>| match (page, chunk) {
            (Some(Scalar::Bytes(page)), Some(Scalar::Bytes(chunk))) => is_cut_from(page, chunk),
            _ => false,
        };
        (chunk.may_have_value || !page.may_have_value)
            && !is_below(max, chunk_min)
            && !is_below(chunk_max, min)
            && (!is_below(min, chunk_min) || is_cut(min, chunk_min))
            && (!is_below(chunk_max, max) || is_cut(max, chunk_max))
    }
}

/// Whether `short` is a prefix of `whole`, but for a last character that may be rounded up.
fn is_cut_from(short: &[u8], whole: &[u8]) -> bool {
    let last_character = short.iter().rposition(|byte| byte & 0xc0 != 0x80).unwrap_or(0);
    short.len() < whole.len() && whole.starts_with(&short[..last_character])
}

/// An exact bound of the chunk is a value, so some page must have room for it.
fn reaches_exact_bounds(pages: &[Bounds], chunk: &Bounds, stated: &Statistics) -> bool {
    let exact = [(chunk.min, stated.is_min_exact), (chunk.max, stated.is_max_exact)];
    exact.into_iter().filter_map(|(bound, it)| bound.filter(|_| it == Some(true))).all(|bound| {
        pages.iter().any(|page| {
            page.may_have_value
                && page.min.is_none_or(|min| min <= bound)
                && page.max.is_none_or(|max| bound <= max)
        })
    })
}

/// Nothing here relies on the order, but a writer that gets it wrong compares values otherwise.
fn is_in_order(pages: &[Bounds], order: BoundaryOrder) -> bool {
    let pairs = pages.iter().filter_map(|page| page.min.zip(page.max));
    pairs.is_sorted_by(|a, b| match order {
        BoundaryOrder::Unordered => true,
        BoundaryOrder::Ascending => a.0 <= b.0 && a.1 <= b.1,
        BoundaryOrder::Descending => a.0 >= b.0 && a.1 >= b.1,
    })
}

/// The sum of the pages' counts.
#[derive(Default)]
struct Total {
    known: u64,
    is_partial: bool,
}

impl Total {
    fn add(&mut self, count: Option<u64>) {
        self.known = self.known.saturating_add(count.unwrap_or(0));
        self.is_partial |= count.is_none();
    }

    fn allows(&self, stated: Option<u64>) -> bool {
        stated.is_none_or(|stated| stated == self.known || self.is_partial && stated > self.known)
    }
}
