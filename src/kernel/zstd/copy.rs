//! Three ways to execute a sequence, in whole vectors.
//! <https://www.rfc-editor.org/rfc/rfc8878#section-3.1.1.4>
//!
//! Each writes beyond the sequence's end. That does no harm, since the next sequence starts there.

use super::region::Region;
use super::vector::{bitselect, swizzle};

/// The most that is touched beyond the end of a sequence, in the output or in the literals.
pub const OVERSHOOT: usize = 32;

/// Copy `literals_length` literals, and then `match_length` bytes from `offset` bytes back.
#[derive(Clone, Copy)]
pub struct Sequence {
    pub literals_length: usize,
    pub match_length: usize,
    pub offset: usize,
}

/// Where the next sequence takes its literals from, and where it goes.
///
/// Each method has the same three conditions for safety:
/// 1. `output` has the sequence's length and [`OVERSHOOT`] at `to`.
/// 2. `literals` has its literals length and [`OVERSHOOT`] at `from`.
/// 3. Its offset is at least 1, and leads to no place before `output`.
pub struct Copier {
    pub output: Region,
    pub to: *mut u8,
    pub literals: Region,
    pub from: *mut u8,
}

impl Copier {
    /// One store, for at most 16 bytes whose match lies wholly before them.
    ///
    /// In a column of numbers, a sequence is often a few new bytes and the rest of the value before.
    /// A processor can hand a load the result of one recent store at once, but stalls if the load
    /// spans two. So the literals and the match are merged before they are stored.
    ///
    /// # Safety
    /// See [`Copier`]. Also, there are at most 16 literals, and `offset` bytes before `to`.
    #[inline(always)]
    pub unsafe fn merged(&self, Sequence { literals_length, offset, .. }: Sequence) {
        static ONES_THEN_ZEROS: [[u8; 16]; 2] = [[0xff; 16], [0; 16]];
        let masks = Region::readable(ONES_THEN_ZEROS.as_flattened());
        // SAFETY: the mask starts in the first 17 of 32 bytes. The other accesses are of 16 bytes,
        // at `from`, at `to`, and at a place in the output before `to`.
        unsafe {
            let is_literal = masks.load(masks.start.add(16 - literals_length));
            let matched = self.output.load(self.to.sub(offset));
            let literals = self.literals.load(self.from);
            self.output.store(self.to, bitselect(literals, matched, is_literal));
        }
    }

    /// No loop, for at most 16 literals and a match of at most 32 that does not overlap itself.
    ///
    /// # Safety
    /// See [`Copier`].
    #[inline(always)]
    pub unsafe fn short(&self, Sequence { literals_length, offset, .. }: Sequence) {
        // SAFETY: nothing is touched beyond 32 bytes after the literals, nor before the match.
        unsafe {
            self.output.store(self.to, self.literals.load(self.from));
            let to = self.to.add(literals_length);
            self.copy_two_vectors(to.sub(offset), to);
        }
    }

    /// # Safety
    /// See [`Copier`].
    #[inline(always)]
    pub unsafe fn any(&self, Sequence { literals_length, match_length, offset }: Sequence) {
        // SAFETY: each step starts no later than the end of what it copies, and covers at most
        // 32 bytes. A match is read `offset` bytes before where it is written.
        unsafe {
            let mut done = 0;
            loop {
                self.output.store(self.to.add(done), self.literals.load(self.from.add(done)));
                done += 16;
                if done >= literals_length {
                    break;
                }
            }
            let mut to = self.to.add(literals_length);
            let end = to.add(match_length);
            if offset >= 16 {
                while to < end {
                    self.copy_two_vectors(to.sub(offset), to);
                    to = to.add(32);
                }
            } else {
                // A vector would read bytes that are yet to be written. But such a match only
                // repeats its first `offset` bytes, so one vector of them serves for all of it.
                let Period { indices, step } = &PERIODS[offset];
                let indices = Region::readable(indices);
                let repeated =
                    swizzle(self.output.load(to.sub(offset)), indices.load(indices.start));
                while to < end {
                    self.output.store(to, repeated);
                    to = to.add(usize::from(*step));
                }
            }
        }
    }

    /// # Safety
    /// The output has 32 bytes at both places.
    #[inline(always)]
    unsafe fn copy_two_vectors(&self, from: *mut u8, to: *mut u8) {
        // SAFETY: by the caller's word.
        unsafe {
            self.output.store(to, self.output.load(from));
            self.output.store(to.add(16), self.output.load(from.add(16)));
        }
    }
}

/// For an offset of 3, the indices are 0 1 2 0 1 2 ... and the step is 15: five whole periods.
#[derive(Clone, Copy)]
struct Period {
    indices: [u8; 16],
    step: u8,
}

/// By offset.
static PERIODS: [Period; 16] = {
    let mut periods = [Period { indices: [0; 16], step: 16 }; 16];
    let mut offset = 1;
    while offset < 16 {
        let mut lane = 0;
        while lane < 16 {
            periods[offset].indices[lane] = (lane % offset) as u8;
            lane += 1;
        }
        periods[offset].step = (16 - 16 % offset) as u8;
        offset += 1;
    }
    periods
};
