//! The hybrid of repeated and bit-packed runs, used for levels, dictionary indices and booleans.

use crate::buffer::{Cursor, Validity};
use crate::error::{Result, corrupt, ensure};
use crate::kernel;

#[derive(Clone, Copy)]
enum Run {
    Repeated(u32),
    /// Its bytes begin at `start`, and value number `next` is the first unread.
    Packed {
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
    left: usize,
}

impl HybridDecoder {
    /// `width` is at most 32.
    pub fn new(position: usize, width: usize) -> Self {
        Self { width, position, run: Run::Repeated(0), left: 0 }
    }

    /// Takes up to `most` values, all from one run.
    #[inline(always)]
    fn take(&mut self, bytes: &[u8], most: usize) -> Result<(Run, usize)> {
        while self.left == 0 {
            self.start_run(bytes)?;
        }
        let (run, count) = (self.run, self.left.min(most));
        self.left -= count;
        if let Run::Packed { next, .. } = &mut self.run {
            *next += count;
        }
        Ok((run, count))
    }

    #[inline(always)]
    fn start_run(&mut self, bytes: &[u8]) -> Result<()> {
        let mut cursor = Cursor::new(bytes, self.position);
        let header =
            cursor.varint().map_err(|_| corrupt!("A page has fewer values than it claims."))?;
        // No page has more values, so the cap loses none.
        let length = (header >> 1).min(i32::MAX as u64);
        let start = cursor.position();
        if header & 1 == 0 {
            let value_bytes = self.width.div_ceil(8);
            cursor.take(value_bytes)?;
            let value = kernel::bits::load_word(bytes, start) & ((1 << (8 * value_bytes)) - 1);
            (self.run, self.left) = (Run::Repeated(value as u32), length as usize);
            self.position = cursor.position();
        } else {
            let (size, available) = (length * self.width as u64, cursor.rest().len() as u64);
            // The last run can stop short of a whole group of eight.
            let count =
                if size <= available { length * 8 } else { available * 8 / self.width as u64 };
            (self.run, self.left) =
                (Run::Packed { start, next: 0 }, count.min(i32::MAX as u64) as usize);
            self.position = start + size.min(available) as usize;
        }
        Ok(())
    }

    /// Sets the first `count` words, and returns the largest. It may overwrite more.
    #[inline(never)]
    pub fn read_words(&mut self, bytes: &[u8], out: &mut [u32], count: usize) -> Result<u32> {
        let mut runs = *self;
        let (mut done, mut largest) = (0, 0);
        while done < count {
            let (run, taken) = runs.take(bytes, count - done)?;
            let out = &mut out[done..];
            largest = largest.max(match run {
                Run::Repeated(value) => {
                    kernel::fill_words(out, taken, value);
                    value
                }
                Run::Packed { start, next } => {
                    kernel::unpack_words(&bytes[start..], next, runs.width, &mut out[..taken])
                }
            });
            done += taken;
        }
        *self = runs;
        Ok(largest)
    }

    /// Sets the first `count` bytes, for a width of at most 8, and may overwrite more.
    /// Returns bounds that enclose the values, and are tight if all runs are repeated.
    #[inline(never)]
    pub fn read_bytes(&mut self, bytes: &[u8], out: &mut [u8], count: usize) -> Result<(u8, u8)> {
        let mut runs = *self;
        let (mut done, mut floor, mut ceiling) = (0, u8::MAX, 0);
        while done < count {
            let (run, taken) = runs.take(bytes, count - done)?;
            let out = &mut out[done..];
            let (low, high) = match run {
                Run::Repeated(value) => {
                    out[..taken].fill(value as u8);
                    (value as u8, value as u8)
                }
                Run::Packed { start, next } => {
                    kernel::unpack_bytes(&bytes[start..], next, runs.width, out, taken);
                    (0, kernel::bits::low_bits(runs.width) as u8)
                }
            };
            (floor, ceiling) = (floor.min(low), ceiling.max(high));
            done += taken;
        }
        *self = runs;
        Ok((floor, ceiling))
    }

    /// At a width of 1, a packed run already is a bitmap, and a repeated run is a count.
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
                Run::Repeated(level) => {
                    ensure!(level <= 1, "A level is deeper than the schema allows.");
                    validity.push_run(level == 1, taken)?;
                }
                Run::Packed { start, next } => {
                    validity.push_packed(&bytes[start..], next, taken)?
                }
            }
            count -= taken;
        }
        *self = runs;
        Ok(())
    }
}
