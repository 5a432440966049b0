//! DELTA_BINARY_PACKED: a first value, then blocks of deltas. A block has a minimum delta and
//! several miniblocks, each bit-packed at its own width. All sums wrap.
//! <https://parquet.apache.org/docs/file-format/data-pages/encodings/>
//!
//! The values 20, 23, 24, 28 have the deltas 3, 1, 4. Less their minimum, those are 2, 0, 3:
//!
//! ```text
//! 80 01  04  04  28    header: 128 values a block, in 4 miniblocks; 4 values; the first is 20
//! 02  02 00 00 00      block: the minimum delta is 1; the width of each miniblock
//! 32 00 ...            miniblock: 0x32 = 00 11 00 10 holds 2 0 3, and is padded to 32 values
//! ```
//!
//! The first value and the minimum delta are zigzag varints, so 20 is 0x28 and 1 is 0x02.

use crate::buffer::{Cursor, ENDS_EARLY};
use crate::error::{Result, ensure};
use crate::kernel;
use bytemuck::cast_slice_mut;

#[derive(Clone, Copy)]
pub struct DeltaDecoder {
    miniblocks_per_block: usize,
    miniblock_len: usize,
    /// Deltas in miniblocks that have not been started.
    unstarted: usize,
    /// The header's value has not been read.
    is_at_first: bool,
    last: i64,
    min_delta: i64,
    /// Of the next miniblock or block header.
    position: usize,
    /// The start and end, in the page, of the widths of the block's remaining miniblocks.
    widths: (usize, usize),
    miniblock: Miniblock,
}

#[derive(Clone, Copy, Default)]
struct Miniblock {
    start: usize,
    width: usize,
    next: usize,
    len: usize,
}

impl DeltaDecoder {
    pub fn open(bytes: &[u8], position: usize) -> Result<Self> {
        let mut cursor = Cursor::new(bytes, position);
        let (block_len, miniblocks_per_block, count) =
            (cursor.count()?, cursor.count()?, cursor.count()?);
        let miniblock_len = block_len.checked_div(miniblocks_per_block).unwrap_or(0);
        ensure!(
            miniblock_len > 0
                && miniblock_len % 8 == 0
                && miniblock_len * miniblocks_per_block == block_len,
            "A delta page has an impossible block size."
        );
        Ok(Self {
            miniblocks_per_block,
            miniblock_len,
            unstarted: count.saturating_sub(1),
            is_at_first: count > 0,
            last: cursor.zigzag()?,
            min_delta: 0,
            position: cursor.position(),
            widths: (0, 0),
            miniblock: Miniblock::default(),
        })
    }

    /// How many values have not been read.
    pub fn left(&self) -> usize {
        self.unstarted + (self.miniblock.len - self.miniblock.next) + usize::from(self.is_at_first)
    }

    /// Where the bytes after the last miniblock start.
    pub fn end(mut self, bytes: &[u8]) -> Result<usize> {
        while self.unstarted > 0 {
            self.start_miniblock(bytes)?;
        }
        Ok(self.position)
    }

    /// A width is checked only when its miniblock starts: those of unused ones can be anything.
    fn start_miniblock(&mut self, bytes: &[u8]) -> Result<()> {
        ensure!(self.unstarted > 0, "A page has fewer values than it claims.");
        let mut cursor = Cursor::new(bytes, self.position);
        if self.widths.0 == self.widths.1 {
            self.min_delta = cursor.zigzag()?;
            let first = cursor.position();
            cursor.take(self.miniblocks_per_block)?;
            self.widths = (first, cursor.position());
        }
        let width = usize::from(bytes[self.widths.0]);
        ensure!(width <= 64, "A delta is wider than 64 bits.");
        let len = self.miniblock_len.min(self.unstarted);
        let available = cursor.rest().len();
        if (len as u64 * width as u64).div_ceil(8) > available as u64 {
            return Err(ENDS_EARLY);
        }
        self.miniblock = Miniblock { start: cursor.position(), width, next: 0, len };
        self.position =
            cursor.position() + (self.miniblock_len / 8).saturating_mul(width).min(available);
        self.widths.0 += 1;
        self.unstarted -= len;
        Ok(())
    }

    /// Takes up to `max` deltas, all from one miniblock.
    #[inline]
    fn take(&mut self, bytes: &[u8], max: usize) -> Result<(Miniblock, usize)> {
        if self.miniblock.next == self.miniblock.len {
            self.start_miniblock(bytes)?;
        }
        let (miniblock, count) =
            (self.miniblock, max.min(self.miniblock.len - self.miniblock.next));
        self.miniblock.next += count;
        Ok((miniblock, count))
    }

    #[inline(never)]
    pub fn read_32(&mut self, bytes: &[u8], mut out: &mut [u32]) -> Result<()> {
        if !out.is_empty() && core::mem::take(&mut self.is_at_first) {
            out[0] = self.last as u32;
            out = &mut out[1..];
        }
        while !out.is_empty() {
            let (Miniblock { start, width, next, .. }, count) = self.take(bytes, out.len())?;
            let (values, rest) = out.split_at_mut(count);
            if width <= 32 {
                kernel::unpack_words(&bytes[start..], next, width, values);
            } else {
                // DuckDB takes the deltas of UINT32 in 64 bits, against the specification.
                for (value, delta) in
                    values.iter_mut().zip(kernel::wide::longs(&bytes[start..], next, width))
                {
                    *value = delta as u32;
                }
            }
            self.last = kernel::prefix_sum(values, self.min_delta as u32, self.last as u32).into();
            out = rest;
        }
        Ok(())
    }

    /// `scratch` has a word for each of `out`.
    #[inline(never)]
    pub fn read_64(
        &mut self,
        bytes: &[u8],
        scratch: &mut [u32],
        mut out: &mut [i64],
    ) -> Result<()> {
        if !out.is_empty() && core::mem::take(&mut self.is_at_first) {
            out[0] = self.last;
            out = &mut out[1..];
        }
        while !out.is_empty() {
            let (Miniblock { start, width, next, .. }, count) = self.take(bytes, out.len())?;
            let (values, rest) = out.split_at_mut(count);
            if width <= 32 {
                kernel::unpack_words(&bytes[start..], next, width, &mut scratch[..count]);
                self.sum(&scratch[..count], values);
            } else {
                kernel::wide::unpack_longs(&bytes[start..], next, width, cast_slice_mut(values));
                self.sum_in_place(values);
            }
            out = rest;
        }
        Ok(())
    }

    #[inline]
    fn sum(&mut self, deltas: &[u32], out: &mut [i64]) {
        let ((groups, rest), (out_groups, out_rest)) =
            (deltas.as_chunks::<8>(), out.as_chunks_mut::<8>());
        let (mut last, min_delta) = (self.last, self.min_delta);
        let mut add = |(value, delta): (&mut i64, &u32)| {
            last = last.wrapping_add(min_delta.wrapping_add((*delta).into()));
            *value = last;
        };
        for (values, deltas) in out_groups.iter_mut().zip(groups) {
            values.iter_mut().zip(deltas).for_each(&mut add);
        }
        out_rest.iter_mut().zip(rest).for_each(add);
        self.last = last;
    }

    fn sum_in_place(&mut self, values: &mut [i64]) {
        let (mut last, min_delta) = (self.last, self.min_delta);
        for value in values {
            last = last.wrapping_add(min_delta.wrapping_add(*value));
            *value = last;
        }
        self.last = last;
    }
}
