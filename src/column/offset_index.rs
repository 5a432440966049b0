//! Where a chunk's data pages lie and which rows they hold, as its writer claims.
//! <https://parquet.apache.org/docs/file-format/pageindex/>

use crate::error::{Error, corrupt};
use crate::format::PageLocation;
use alloc::vec::Vec;
use core::cell::Cell;
use core::ops::Range;

/// An offset index proved false too late to go on without it. The file's later reads use none, so
/// a scan that has not yet given a row can start again.
pub const FALSE_OFFSET_INDEX: Error = corrupt!(
    "A page is not what the page index says, so the rows read so far may be wrong. With pruning: false, the index is not used."
);

/// An offset index that agrees with itself and with its column chunk. Each page that is reached
/// through it is still checked against it.
pub struct OffsetIndex {
    pages: Vec<PageLocation>,
    rows: usize,
    /// The pages before this one use the dictionary, as far as the footer tells.
    dictionary_pages: usize,
    has_pruned: Cell<bool>,
}

impl OffsetIndex {
    /// `None` unless the pages follow each other up to the end of the chunk's `bytes`, divide its
    /// `rows` among them, and are as many as the footer's `page_counts`.
    pub fn new(
        pages: Vec<PageLocation>,
        bytes: &Range<u64>,
        rows: usize,
        page_counts: Option<(usize, usize)>,
    ) -> Option<Self> {
        let (first, last) = (pages.first()?, pages.last()?);
        let is_sound = first.first_row == 0
            && first.offset >= bytes.start
            && pages.is_sorted_by(|a, b| a.end() == b.offset && a.first_row < b.first_row)
            && last.end() == bytes.end
            && last.first_row < rows
            && page_counts.is_none_or(|counts| counts.0.saturating_add(counts.1) == pages.len());
        let dictionary_pages = page_counts.map_or(usize::MAX, |counts| counts.0);
        is_sound.then_some(Self { pages, rows, dictionary_pages, has_pruned: Cell::new(false) })
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// The page that holds `row`, which must be one of the chunk's.
    pub fn page_of(&self, row: usize) -> usize {
        self.pages.partition_point(|page| page.first_row <= row) - 1
    }

    pub fn rows(&self, page: usize) -> Range<usize> {
        let end = self.pages.get(page + 1).map_or(self.rows, |next| next.first_row);
        self.pages[page].first_row..end
    }

    pub fn bytes(&self, page: usize) -> Range<u64> {
        self.pages[page].offset..self.pages[page].end()
    }

    /// Writers fall back from the dictionary to PLAIN, and never return to it.
    pub fn may_use_dictionary(&self, page: usize) -> bool {
        page < self.dictionary_pages
    }

    /// Call it when a page's bounds have ruled [`Self::rows`] in or out. Should the index then
    /// prove false, the choice of rows is wrong too, and walking the pages cannot mend that.
    pub fn mark_pruned(&self) {
        self.has_pruned.set(true);
    }

    pub(super) fn has_pruned(&self) -> bool {
        self.has_pruned.get()
    }
}
