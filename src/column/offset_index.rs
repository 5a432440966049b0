use crate::error::{Error, corrupt};
use crate::format::PageLocation;
use alloc::vec::Vec;
use core::ops::Range;

pub const MISMAPPED: Error =
    corrupt!("A page is not what the page index says. With pruning: false, the index is not used.");

/// Where a chunk's data pages lie and which rows they hold, from an offset index that makes sense.
pub struct OffsetIndex {
    /// With one more for the chunk's end.
    pages: Vec<PageLocation>,
    /// The pages before this one use the dictionary, as far as the footer tells.
    dictionary_pages: usize,
}

impl OffsetIndex {
    pub fn new(
        mut pages: Vec<PageLocation>,
        bytes: &Range<u64>,
        rows: usize,
        dictionary_pages: Option<usize>,
    ) -> Option<Self> {
        let first = *pages.first()?;
        crate::buffer::try_push(&mut pages, PageLocation { offset: bytes.end, first_row: rows })
            .ok()?;
        let is_rising = pages.is_sorted_by(|a, b| a.offset < b.offset && a.first_row < b.first_row);
        (is_rising && first.first_row == 0 && first.offset >= bytes.start)
            .then_some(Self { pages, dictionary_pages: dictionary_pages.unwrap_or(usize::MAX) })
    }

    pub fn page_count(&self) -> usize {
        self.pages.len() - 1
    }

    /// `row` must be one of the chunk's.
    pub fn page_of(&self, row: usize) -> usize {
        self.pages.partition_point(|page| page.first_row <= row) - 1
    }

    pub fn rows(&self, page: usize) -> Range<usize> {
        self.pages[page].first_row..self.pages[page + 1].first_row
    }

    pub fn bytes(&self, page: usize) -> Range<u64> {
        self.pages[page].offset..self.pages[page + 1].offset
    }

    /// Writers fall back from the dictionary to PLAIN, and never return to it.
    pub fn may_use_dictionary(&self, page: usize) -> bool {
        page < self.dictionary_pages
    }
}
