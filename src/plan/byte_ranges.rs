//! The bytes of a column chunk that some of its rows need.

use crate::column::{ChunkPlan, OffsetIndex, Selection};
use alloc::vec::Vec;
use core::ops::Range;

/// Somewhat more than most writers put in a page.
const USUAL_PAGE_BYTES: u64 = 1_200_000;

pub struct ByteRange {
    pub bytes: Range<u64>,
    /// About the rows that need it.
    pub rows: Range<usize>,
}

/// Ranges of one chunk, in file order and without overlap.
pub struct ByteRanges {
    pub list: Vec<ByteRange>,
    pub end: u64,
}

impl ByteRanges {
    /// It will leave out all that lies before `end`.
    pub fn after(end: u64) -> Self {
        Self { list: Vec::new(), end }
    }

    /// The rows must come after any that were added before.
    pub fn add_rows(&mut self, chunk: &ChunkPlan, selection: &Selection) {
        let mut row = selection.next_wanted(0);
        while row < selection.rows.end {
            let end_row = self.add_row(chunk, selection, row);
            // Only the next page shows whether a page's last row goes on in it.
            if chunk.is_repeated && end_row < chunk.rows && selection.word_at(end_row - 1) & 1 == 1
            {
                self.add_row(chunk, selection, end_row);
            }
            row = selection.next_wanted(end_row);
        }
    }

    /// Adds the pages around `row`, and returns the first row that begins after them.
    fn add_row(&mut self, chunk: &ChunkPlan, selection: &Selection, row: usize) -> usize {
        match &chunk.offset_index {
            Some(index) => self.add_page(chunk, index, row),
            None => self.add_walk(chunk, selection, row),
        }
    }

    fn add_page(&mut self, chunk: &ChunkPlan, index: &OffsetIndex, row: usize) -> usize {
        let page = index.page_of(row);
        if index.may_use_dictionary(page) {
            self.add(chunk.bytes.start..index.bytes(0).start, &|_| 0);
        }
        self.add(index.bytes(page), &|_| row);
        index.rows(page).end
    }

    /// A walk needs every page from the known start before `row` up to the last wanted row, whose
    /// place can only be guessed. It ends at the next known start at the latest.
    fn add_walk(&mut self, chunk: &ChunkPlan, selection: &Selection, row: usize) -> usize {
        let Range { start: chunk_start, end: chunk_end } = chunk.bytes;
        let first_page = chunk_end.min(chunk_start + chunk.dictionary_bytes);
        let (known, next) = chunk.known_pages.around(row);
        let (end, end_row) = next.map_or((chunk_end, chunk.rows), |it| (it.offset, it.first_row));
        let (start, first_row, dictionary_end) = match known {
            Some(it) => (it.offset, it.first_row, chunk_start + u64::from(it.dictionary_bytes)),
            None => (first_page.min(end), 0, first_page.min(end)),
        };
        let mut page_bytes = chunk
            .page_count
            .map_or(USUAL_PAGE_BYTES, |count| (chunk_end - first_page).div_ceil(count as u64) * 2);
        if next.is_some() {
            // These bytes are most likely one page, whatever the average is.
            page_bytes = page_bytes.max(USUAL_PAGE_BYTES);
        }
        let row_bytes = (end - start) as f64 / (end_row - first_row) as f64;
        let rows = selection.rows.end.min(end_row).saturating_sub(first_row);
        let guess = start + (rows as f64 * row_bytes) as u64 + page_bytes;
        let row_at = |position: u64| {
            first_row.saturating_add((position.saturating_sub(start) as f64 / row_bytes) as usize)
        };
        if dictionary_end < start {
            self.add(chunk_start..dictionary_end, &|_| 0);
            self.add(start..guess.min(end), &row_at);
        } else {
            self.add(chunk_start..guess.min(end), &row_at);
        }
        end_row
    }

    fn add(&mut self, bytes: Range<u64>, row_at: &dyn Fn(u64) -> usize) {
        let bytes = bytes.start.max(self.end)..bytes.end;
        if !bytes.is_empty() {
            self.end = bytes.end;
            self.list.push(ByteRange { rows: row_at(bytes.start)..row_at(bytes.end), bytes });
        }
    }
}
