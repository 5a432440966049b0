//! A block of levels as bytes, from which all else is worked out as masks with a bit per level.

use super::Selection;
use crate::buffer::Buffer;
use crate::encoding::{BLOCK, LevelDecoder};
use crate::error::{Result, ensure};
use crate::kernel::{
    self,
    bits::{low_bits, select, set_bits},
};
use core::ops::Range;

const WORDS: usize = BLOCK / 64;

pub type Mask = [u64; WORDS];

/// The mask of the first `len` levels.
pub fn first_levels(len: usize) -> Mask {
    let mut mask = [0; WORDS];
    mask[..len / 64].fill(!0);
    if let Some(partial) = mask.get_mut(len / 64) {
        *partial = low_bits(len % 64);
    }
    mask
}

#[inline]
pub fn combine(left: &Mask, right: &Mask, operation: impl Fn(u64, u64) -> u64) -> Mask {
    core::array::from_fn(|index| operation(left[index], right[index]))
}

#[derive(Default)]
pub struct Levels {
    bytes: Buffer,
    /// These enclose the levels, and often answer a comparison without a look at them.
    floor: u8,
    ceiling: u8,
}

impl Levels {
    pub fn read(
        &mut self,
        decoder: &mut LevelDecoder,
        bytes: &[u8],
        count: usize,
        max_level: u8,
    ) -> Result<()> {
        self.bytes.clear();
        // Comparisons go by whole words, from any level on.
        let out = self.bytes.grow(count + 64)?;
        (self.floor, self.ceiling) = decoder.read(bytes, out, count)?;
        if self.ceiling > max_level {
            let deepest = out[..count].iter().fold(0, |deepest, &level| level.max(deepest));
            ensure!(deepest <= max_level, "A level is deeper than the schema allows.");
            self.ceiling = deepest;
        }
        Ok(())
    }

    /// The levels in `range` that are `threshold` or more. Later bits are unspecified.
    pub fn at_least(&self, threshold: u8, range: &Range<usize>) -> Mask {
        if threshold <= self.floor {
            return [!0; WORDS];
        }
        let mut mask = [0; WORDS];
        if threshold <= self.ceiling {
            let levels = &self.bytes[range.start..][..range.len().next_multiple_of(64)];
            kernel::mask_at_least(levels, threshold, &mut mask);
        }
        mask
    }

    /// The levels in `range` that are zero. As repetition levels, they start rows.
    #[inline]
    pub fn zeros(&self, range: &Range<usize>) -> Mask {
        combine(&first_levels(range.len()), &self.at_least(1, range), |all, nonzero| all & !nonzero)
    }
}

#[derive(Default)]
pub struct LevelBlock {
    pub repetition: Levels,
    pub definition: Levels,
    /// The levels not yet used. A row's end shows only in the level after it.
    pub unread: Range<usize>,
}

/// The front of a block, cut where the wanted rows end.
pub struct Stretch {
    pub levels: Range<usize>,
    /// The levels that start a row.
    pub row_starts: Mask,
    pub row_count: usize,
    /// Whether the next level is known to start a row.
    pub ends_row: bool,
}

impl LevelBlock {
    /// Takes at most `most_levels` levels, in which at most `most_rows` rows start.
    pub fn take(&mut self, most_levels: usize, most_rows: usize) -> Stretch {
        let mut levels = self.unread.start..self.unread.end.min(self.unread.start + most_levels);
        let mut row_starts = self.repetition.zeros(&levels);
        let (mut row_count, mut ends_row) = (0, false);
        for (index, &word) in row_starts.iter().enumerate() {
            if row_count + word.count_ones() as usize > most_rows {
                levels.end = levels.start + index * 64 + select(word, most_rows - row_count);
                (row_count, ends_row) = (most_rows, true);
                break;
            }
            row_count += word.count_ones() as usize;
        }
        if ends_row {
            row_starts =
                combine(&row_starts, &first_levels(levels.len()), |starts, taken| starts & taken);
        }
        self.unread.start = levels.end;
        Stretch { levels, row_starts, row_count, ends_row }
    }
}

impl Stretch {
    /// The levels of wanted rows. `row` is the first to start here, and `is_wanted` tells of the
    /// row before it, and afterwards of the last.
    pub fn wanted_levels(
        &self,
        selection: &Selection,
        mut row: usize,
        is_wanted: &mut bool,
    ) -> Mask {
        let mut mask = first_levels(self.levels.len());
        let continues_row = self.row_starts[0] & 1 == 0;
        if selection.is_whole_from(row) && (*is_wanted || !continues_row) {
            *is_wanted = true;
            return mask;
        }
        for (levels, &starts) in
            mask.iter_mut().zip(&self.row_starts).take_while(|pair| *pair.0 != 0)
        {
            let (rows, count) = (selection.word_at(row), starts.count_ones() as usize);
            let mut wanted = if *is_wanted { !0 } else { 0 };
            if starts == *levels {
                wanted = rows;
            } else {
                for (index, start) in set_bits(starts).enumerate() {
                    wanted = wanted & low_bits(start) | (rows >> index & 1).wrapping_neg() << start;
                }
            }
            if count > 0 {
                *is_wanted = rows >> (count - 1) & 1 == 1;
            }
            *levels &= wanted;
            row += count;
        }
        mask
    }
}
