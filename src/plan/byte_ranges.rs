//! The bytes of a column chunk that some of its rows need.

use crate::column::{ChunkPlan, OffsetIndex, Selection};
use alloc::vec::Vec;
use core::ops::Range;

/// A long chunk is fetched, and let go of, in pieces of this size.
const PIECE_BYTES: u64 = 1 << 20;
/// A chunk's size is only a claim where the file's is unknown. Needs fetch what is left.
const MOST_PIECES: usize = 16 * 1024;
/// Somewhat more than most writers put in a page.
const USUAL_PAGE_BYTES: u64 = 1_200_000;

pub struct Piece {
    pub bytes: Range<u64>,
    /// About the first row that needs it.
    pub row: usize,
}

/// The pieces in file order, leaving out all before `from`.
pub fn find_pieces(chunk: &ChunkPlan, selection: &Selection, from: u64) -> Vec<Piece> {
    let mut pieces = Pieces { list: Vec::new(), end: from };
    match &chunk.map {
        Some(map) => pieces.add_pages(chunk, map, selection),
        None => pieces.add_estimate(chunk, selection),
    }
    pieces.list
}

struct Pieces {
    list: Vec<Piece>,
    end: u64,
}

impl Pieces {
    fn add_pages(&mut self, chunk: &ChunkPlan, map: &OffsetIndex, selection: &Selection) {
        let mut row = selection.next_wanted(0);
        while row < selection.rows.end {
            let page = map.page_of(row);
            if map.may_use_dictionary(page) {
                self.add(chunk.bytes.start..map.bytes(0).start, &|_| 0);
            }
            self.add(map.bytes(page), &|_| row);
            row = selection.next_wanted(map.rows(page).end);
        }
    }

    /// Without a map, pages are found one from the other. So all are needed up to the last wanted
    /// row, whose place can only be guessed.
    fn add_estimate(&mut self, chunk: &ChunkPlan, selection: &Selection) {
        let data_start = chunk.bytes.end.min(chunk.bytes.start + chunk.dictionary_bytes);
        let data_bytes = chunk.bytes.end - data_start;
        let row_bytes = data_bytes as f64 / chunk.rows as f64;
        let page_bytes = chunk
            .page_count
            .map_or(USUAL_PAGE_BYTES, |count| data_bytes.div_ceil(count as u64) * 2);
        let guess = data_start + (selection.rows.end as f64 * row_bytes) as u64 + page_bytes;
        let row_at =
            |position: u64| (position.saturating_sub(data_start) as f64 / row_bytes) as usize;
        self.add(chunk.bytes.start..guess.min(chunk.bytes.end), &row_at);
    }

    fn add(&mut self, bytes: Range<u64>, row_at: &dyn Fn(u64) -> usize) {
        let mut start = bytes.start.max(self.end);
        while start < bytes.end && self.list.len() < MOST_PIECES {
            self.end = bytes.end.min(start + PIECE_BYTES);
            match self.list.last_mut() {
                Some(last)
                    if last.bytes.end == start && self.end - last.bytes.start <= PIECE_BYTES =>
                {
                    last.bytes.end = self.end
                }
                _ => self.list.push(Piece { bytes: start..self.end, row: row_at(start) }),
            }
            start = self.end;
        }
    }
}
