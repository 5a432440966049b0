//! PLAIN 64-bit values.
//!
//! Ids and timestamps differ from an earlier value only in their low bytes, so each compresses to
//! a literal of those and a copy of the rest:
//!
//! ```text
//! 00 2a   0d 08    1 new byte, and 7 from 8 back
//! 00 2b   0d 08
//! ```
//!
//! Element by element, each copy would load what two separate stores have only just written, and
//! a processor stalls on that. Here the pair is merged in a register and stored once.

use super::Stream;
use super::cursor::{BLOCK, Cursor, cold, read, write};
use super::tag::{self, COPIES, LITERAL};

/// An element that does not fit pays its way if it comes once in this many bytes of output.
const MISFIT_COST: usize = 64;

/// Decodes a block. False if it stopped early, as when the data turns out to be something else.
#[inline(never)]
pub fn decode(stream: &mut Stream) -> bool {
    Cursor::run(stream, |cursor| {
        // Before these, a value has the 9 bytes that it reads and the 8 that it writes.
        let from_limit = cursor.from.wrapping_add(cursor.unread().saturating_sub(8));
        let to_limit = cursor.to.wrapping_add(cursor.room().saturating_sub(7).min(BLOCK));
        let within_limits = |cursor: &Cursor| cursor.from < from_limit && cursor.to < to_limit;
        let (start, mut cost) = (cursor.written(), 0);
        'values: while within_limits(cursor) {
            // SAFETY: each value starts within the limits. Its offset is compared with the output
            // so far before it is used.
            unsafe {
                let literal = usize::from(*cursor.from);
                let new = (literal >> 2) + 1;
                if tag::kind(literal) == LITERAL && new <= 4 {
                    let new_mask = (1u64 << (8 * new)) - 1;
                    loop {
                        let copy = cursor.from.add(1 + new);
                        let tag = usize::from(*copy);
                        let offset = COPIES[tag].offset(read::<u16>(copy.add(1)).into());
                        if COPIES[tag].len() != 8 - new || offset < 8 || offset > cursor.written() {
                            break;
                        }
                        let low = read::<u64>(cursor.from.add(1)) & new_mask;
                        write(cursor.to, low | read::<u64>(cursor.to.sub(offset)) & !new_mask);
                        (cursor.from, cursor.to) = (copy.add(1 + tag::kind(tag)), cursor.to.add(8));
                        // Betting on the same `new` again lets the processor run ahead.
                        if !within_limits(cursor) || usize::from(*cursor.from) != literal {
                            continue 'values;
                        }
                    }
                }
            }
            cold();
            cost += MISFIT_COST;
            // The first four are free.
            if cost > cursor.written() - start + 4 * MISFIT_COST || !cursor.element() {
                return false;
            }
        }
        true
    })
}
