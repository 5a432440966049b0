//! The RLE/bit-packing hybrid, used for levels, dictionary indices and booleans.
//! <https://parquet.apache.org/docs/file-format/data-pages/encodings/>
//!
//! Each run starts with a varint, whose lowest bit gives its kind and whose other bits its length.
//! At a width of 2 bits:
//!
//! ```text
//! 14 02       0x14 = 10 << 1       RLE: the value 2, ten times
//! 03 39 04    0x03 = 1 << 1 | 1    bit-packed: one group of eight values, lowest bits first
//!                                  0x39 = 00 11 10 01 holds 1 2 3 0, and 0x04 holds 0 1 0 0
//! ```

use crate::buffer::{Cursor, Validity};
use crate::error::{Result, corrupt, ensure};
use crate::kernel;

#[derive(Clone, Copy)]
enum Run {
    Rle(u32),
    /// Its bytes begin at `start`, and value number `next` is the first unread.
    BitPacked {
        start: usize,
        next: usize,
    },
}

#[derive(Clone, Copy)]
pub struct HybridDecoder {
    width: usize,
    /// Of the next run's header.
    position: usize,
    run: Run,
    /// The run's unread values.
    left: usize,
}

impl HybridDecoder {
    /// `width` is at most 32.
    pub fn new(position: usize, width: usize) -> Self {
        Self { width, position, run: Run::Rle(0), left: 0 }
    }

    /// Takes up to `max` values, all from one run.
    #[inline(always)]
    fn take(&mut self, bytes: &[u8], max: usize) -> Result<(Run, usize)> {
        while self.left == 0 {
            self.start_run(bytes)?;
        }
        let (run, count) = (self.run, self.left.min(max));
        self.left -= count;
        if let Run::BitPacked { next, .. } = &mut self.run {
            *next += count;
        }
        Ok((run, count))
    }

    #[inline(always)]
    fn start_run(&mut self, bytes: &[u8]) -> Result<()> {
        let mut cursor = Cursor::new(bytes, self.position);
        let header =
            cursor.varint().map_err(|_| corrupt!("A page has fewer values than it claims."))?;
        // A page's count is an i32, so capping a run's length there loses no value.
        let length = (header >> 1).min(i32::MAX as u64);
        let start = cursor.position();
        if header & 1 == 0 {
            let value_bytes = self.width.div_ceil(8);
            cursor.take(value_bytes)?;
            let value = kernel::bits::load_word(bytes, start) & ((1 << (8 * value_bytes)) - 1);
            (self.run, self.left) = (Run::Rle(value as u32), length as usize);
            self.position = cursor.position();
        } else {
            let (size, available) = (length * self.width as u64, cursor.rest().len() as u64);
            // The last run can stop short of a whole group of eight.
            let count =
                if size <= available { length * 8 } else { available * 8 / self.width as u64 };
            (self.run, self.left) =
                (Run::BitPacked { start, next: 0 }, count.min(i32::MAX as u64) as usize);
            self.position = start + size.min(available) as usize;
        }
        Ok(())
    }

    /// Sets the first `count` words, and returns the largest. It may overwrite more.
    #[inline(never)]
    pub fn read_words(&mut self, bytes: &[u8], out: &mut [u32], count: usize) -> Result<u32> {
        // A local copy can stay in registers.
        let mut runs = *self;
        let (mut done, mut largest) = (0, 0);
        while done < count {
            let (run, taken) = runs.take(bytes, count - done)?;
            let out = &mut out[done..];
            largest = largest.max(match run {
                Run::Rle(value) => {
                    kernel::fill_words(out, taken, value);
                    value
                }
                Run::BitPacked { start, next } => {
                    kernel::unpack_words(&bytes[start..], next, runs.width, &mut out[..taken])
                }
            });
            done += taken;
        }
        *self = runs;
        Ok(largest)
    }

    /// Sets the first `count` bytes, for a width of at most 8, and may overwrite more.
    /// Returns bounds that enclose the values, and are tight if all runs are RLE.
    #[inline(never)]
    pub fn read_bytes(&mut self, bytes: &[u8], out: &mut [u8], count: usize) -> Result<(u8, u8)> {
        let mut runs = *self;
        let (mut done, mut lower_bound, mut upper_bound) = (0, u8::MAX, 0);
        while done < count {
            let (run, taken) = runs.take(bytes, count - done)?;
            let out = &mut out[done..];
            let (low, high) = match run {
                Run::Rle(value) => {
                    out[..taken].fill(value as u8);
                    (value as u8, value as u8)
                }
                Run::BitPacked { start, next } => {
                    kernel::unpack_bytes(&bytes[start..], next, runs.width, out, taken);
                    (0, kernel::bits::low_bits(runs.width) as u8)
                }
            };
            (lower_bound, upper_bound) = (lower_bound.min(low), upper_bound.max(high));
            done += taken;
        }
        *self = runs;
        Ok((lower_bound, upper_bound))
    }

    /// Appends levels of width 1 without unpacking them: a bit-packed run already is a bitmap.
    #[inline(never)]
    pub fn read_validity(
        &mut self,
        bytes: &[u8],
        validity: &mut Validity,
        mut count: usize,
    ) -> Result<()> {
        let mut runs = *self;
        while count > 0 {
            let (run, taken) = runs.take(bytes, count)?;
            match run {
                Run::Rle(level) => {
                    ensure!(level <= 1, "A level is deeper than the schema allows.");
                    validity.push_run(level == 1, taken)?;
                }
                Run::BitPacked { start, next } => {
                    validity.push_packed(&bytes[start..], next, taken)?
                }
            }
            count -= taken;
        }
        *self = runs;
        Ok(())
    }
}
