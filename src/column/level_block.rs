//! Up to 2,048 repetition and definition levels, unpacked to a byte each. Comparing them with a
//! threshold gives a [`Mask`], so that the later work handles 64 levels at a time.
//! <https://parquet.apache.org/docs/file-format/nestedencoding/>
//!
//! Take the rows `[a, b]`, `[c]`, `[d, e, f]` and `[g]`, of which the first and third are wanted:
//!
//! ```text
//! repetition          0 1 0 0 1 1 0
//! take(.., 3 rows)    |---------|     the next zero shows that the third row is complete
//! row_starts          1 0 1 1 0 0     repetition = 0
//! selection           1   0 1         a bit per row
//! wanted_levels       1 1 0 1 1 1     each row's bit, repeated over its levels
//! ```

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

/// A bit for each level of a block, least significant first.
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

/// The repetition or the definition levels of a block.
#[derive(Default)]
pub struct Levels {
    bytes: Buffer,
    /// No level lies outside these bounds. In a block without nulls or lists they are equal, and
    /// settle every comparison without a pass over the bytes.
    lower_bound: u8,
    upper_bound: u8,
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
        // A comparison can start at any level and reads 64 at a time, so it can overrun by 63.
        let out = self.bytes.grow(count + 64)?;
        (self.lower_bound, self.upper_bound) = decoder.read(bytes, out, count)?;
        // The bound of a bit-packed run is only the most that its width can hold.
        if self.upper_bound > max_level {
            let deepest = out[..count].iter().fold(0, |deepest, &level| level.max(deepest));
            ensure!(deepest <= max_level, "A level is deeper than the schema allows.");
            self.upper_bound = deepest;
        }
        Ok(())
    }

    /// The levels in `range` that are `threshold` or more. Later bits are unspecified.
    pub fn at_least(&self, threshold: u8, range: &Range<usize>) -> Mask {
        if threshold <= self.lower_bound {
            return [!0; WORDS];
        }
        let mut mask = [0; WORDS];
        if threshold <= self.upper_bound {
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
    /// The levels not yet taken. Finding a row's end means decoding past it, so some stay here
    /// from one batch to the next.
    pub unread: Range<usize>,
}

/// Consecutive levels of a block. The first may continue a row, and the last may not end one.
pub struct LevelSlice {
    pub levels: Range<usize>,
    /// The levels that start a row.
    pub row_starts: Mask,
    /// How many bits `row_starts` has set.
    pub row_count: usize,
    /// Whether the next level is known to start a row.
    pub ends_row: bool,
}

impl LevelBlock {
    /// Takes at most `max_levels` levels, in which at most `max_rows` rows start.
    pub fn take(&mut self, max_levels: usize, max_rows: usize) -> LevelSlice {
        let mut levels = self.unread.start..self.unread.end.min(self.unread.start + max_levels);
        let mut row_starts = self.repetition.zeros(&levels);
        let (mut row_count, mut ends_row) = (0, false);
        for (index, &word) in row_starts.iter().enumerate() {
            if row_count + word.count_ones() as usize > max_rows {
                // Cut before the first row start that is one too many.
                levels.end = levels.start + index * 64 + select(word, max_rows - row_count);
                (row_count, ends_row) = (max_rows, true);
                break;
            }
            row_count += word.count_ones() as usize;
        }
        if ends_row {
            row_starts =
                combine(&row_starts, &first_levels(levels.len()), |starts, taken| starts & taken);
        }
        self.unread.start = levels.end;
        LevelSlice { levels, row_starts, row_count, ends_row }
    }
}

impl LevelSlice {
    /// The levels that belong to selected rows. `row` is the first row to start in the slice.
    /// `is_wanted` says whether the row in progress is selected: on entry the row before `row`,
    /// and on return the slice's last.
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
                // Every level is a row of its own.
                wanted = rows;
            } else {
                for (index, start) in set_bits(starts).enumerate() {
                    // Fill the word from `start` on with this row's bit. Later rows overwrite it.
                    let row_bit_everywhere = (rows >> index & 1).wrapping_neg();
                    wanted = wanted & low_bits(start) | row_bit_everywhere << start;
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
