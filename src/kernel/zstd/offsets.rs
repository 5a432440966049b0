//! Repeat offsets: a sequence can name one of the last three offsets in place of a new one.
//! <https://www.rfc-editor.org/rfc/rfc8878#section-3.1.1.5>
//!
//! | Offset value | After literals | After no literals |
//! |---|---|---|
//! | 1 | The latest | The second |
//! | 2 | The second | The third |
//! | 3 | The third | The latest, less one |
//! | More | The value, less three | The same |
//!
//! The last column is shifted because the latest offset with no literals between would only have
//! made the previous match longer.

use core::hint::select_unpredictable as select;

/// The latest first.
#[derive(Clone, Copy)]
pub struct RepeatOffsets(usize, usize, usize);

impl RepeatOffsets {
    pub const AT_FRAME_START: Self = Self(1, 4, 8);

    /// The offset that `value` stands for, which becomes the latest. Bad input can make it 0.
    #[inline(always)]
    pub fn resolve(&mut self, value: usize, literals_length: usize) -> usize {
        let Self(latest, second, third) = *self;
        if value > 3 {
            *self = Self(value - 3, latest, second);
            return value - 3;
        }
        // Data that repeats offsets at all tends to pick among them at random, so no branches.
        let choice = value + usize::from(literals_length == 0);
        let offset = select(choice == 1, latest, second);
        let offset = select(choice == 3, third, offset);
        let offset = select(choice == 4, latest.wrapping_sub(1), offset);
        *self = Self(offset, select(choice > 1, latest, second), select(choice > 2, second, third));
        offset
    }
}
