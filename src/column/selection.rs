//! Which rows to decode, as arrow-rs's `RowSelection`: a range, with a bitmap if it has gaps.

use crate::buffer::Bitmap;
use crate::kernel::bits::{low_bits, select};
use core::ops::Range;

/// The wanted rows among some consecutive rows of a row group.
#[derive(Default)]
pub struct Selection {
    pub rows: Range<usize>,
    /// A bit for each of `rows`, or `None` for all of them.
    pub mask: Option<Bitmap>,
}

impl Selection {
    pub fn all(rows: Range<usize>) -> Self {
        Self { rows, mask: None }
    }

    /// The rows from `first_row` on whose bit is set. If they are consecutive the mask is dropped,
    /// so that they take the faster path of a plain range.
    pub fn from_mask(first_row: usize, mask: Bitmap) -> Self {
        let (count, first) = (mask.count_ones(), mask.find_one(0, 0).unwrap_or(0));
        if count == 0 || mask.find_one(first, count - 1) == Some(first + count - 1) {
            return Self::all(first_row + first..first_row + first + count);
        }
        Self { rows: first_row..first_row + mask.len(), mask: Some(mask) }
    }

    pub fn count(&self) -> usize {
        self.mask.as_ref().map_or(self.rows.len(), Bitmap::count_ones)
    }

    /// Whether every row from `row` to the end is wanted.
    pub fn is_whole_from(&self, row: usize) -> bool {
        self.mask.is_none() && row >= self.rows.start
    }

    /// The first wanted row from `row` on, or the end.
    pub fn next_wanted(&self, row: usize) -> usize {
        let start = self.rows.start;
        match &self.mask {
            Some(mask) => mask
                .find_one(row.saturating_sub(start), 0)
                .map_or(self.rows.end, |found| start + found),
            None => row.max(start).min(self.rows.end),
        }
    }

    /// A bit for each of the 64 rows from `row` on.
    #[inline]
    pub fn word_at(&self, row: usize) -> u64 {
        let first = row.max(self.rows.start);
        let word = match &self.mask {
            Some(mask) => mask.word_at(first - self.rows.start),
            None => low_bits(self.rows.end.saturating_sub(first)),
        };
        if first - row < 64 { word << (first - row) } else { 0 }
    }

    /// How many rows from `row` on must be decoded to get `wanted` selected ones, up to `max`.
    pub fn rows_to_decode(&self, row: usize, mut wanted: usize, max: usize) -> usize {
        if wanted == 0 || self.is_whole_from(row) {
            return wanted.min(max);
        }
        for passed in (0..max).step_by(64) {
            let word = self.word_at(row + passed);
            if word.count_ones() as usize >= wanted {
                return max.min(passed + select(word, wanted - 1) + 1);
            }
            wanted -= word.count_ones() as usize;
        }
        max
    }
}
