//! Runs of short elements, with no branch on their kind.
//!
//! Where an element starts depends on all those before it. But it is cheap to [`parse`] *every*
//! position, 16 at a time, into tables. Decoding then hops from one real tag to the next, and a
//! hop waits only for one load and one addition:
//!
//! ```text
//! input     0c  61  62  63  64  01  04  00  78  fe  01  00
//! size       5   .   .   .   .   2   .   2   .   0   .   .
//! len        4   .   .   .   .   4   .   1   .   0   .   .
//! offset     0   .   .   .   .   4   .   0   .   1   .   .
//!            '-------------------^'------^'------^
//! ```
//!
//! The last element there is a copy of 64, which is not short. With its size and length of 0,
//! hops stay on the spot and write only junk. So it is enough to look for that once in a *turn*
//! of several hops. Each turn also parses 16 positions further ahead, while its hops wait.

use super::Stream;
use super::cursor::{BLOCK, Cursor, cold, read, write};
use super::parse::{Splats, parse};
use core::arch::wasm32::v128;
use core::hint::{black_box, select_unpredictable};
use core::mem::{MaybeUninit, offset_of};

/// The positions that the tables hold.
const WINDOW: usize = 2048;
/// In text, so many elements take about the 16 bytes that a turn parses.
const HOPS: usize = 5;
/// The most that a turn touches of the input and of the output.
const TURN_INPUT: usize = HOPS * 17;
const TURN_OUTPUT: usize = HOPS * 16;
/// How far parsing gets ahead whenever the hops have caught up with it.
const LEAD: usize = 192;
/// An element that is not short pays its way if it comes once in this many bytes of output.
const STOP_COST: usize = 48;

/// By position in the window. See [`Parsed`](super::parse::Parsed).
#[repr(C, align(16))]
struct Tables {
    sizes: [u8; WINDOW],
    lens: [u8; WINDOW],
    offsets: [u16; WINDOW],
}

const LENS: usize = offset_of!(Tables, lens);
const OFFSETS: usize = offset_of!(Tables, offsets);

/// Decodes a block, or up to an element that needs `exact`. False if it gives up before, because
/// too many elements are not short or the end is near.
#[inline(never)]
pub fn decode(stream: &mut Stream) -> bool {
    // `turns` subtracts offsets from addresses, which must not wrap around. Memory starts with
    // the stack, so no real buffer lies this low.
    if stream.out.as_ptr().addr() <= usize::from(u16::MAX) {
        return false;
    }
    let mut tables = MaybeUninit::<Tables>::uninit();
    let tables = tables.as_mut_ptr().cast::<u8>();
    let splats = Splats::new();
    Cursor::run(stream, |cursor| {
        let (start, mut cost) = (cursor.written(), 0);
        let mut window = Window::new(cursor, tables, splats);
        while cursor.room() >= TURN_OUTPUT {
            if window.position(cursor) + TURN_INPUT > window.len {
                if cursor.written() - start >= BLOCK {
                    return true;
                }
                window = Window::new(cursor, tables, splats);
                if window.len < TURN_INPUT {
                    break;
                }
            }
            let position = window.position(cursor);
            if position + TURN_INPUT > window.parsed {
                while window.parsed < position + LEAD && window.parse_more() {}
            }
            // SAFETY: the cursor is within the window, and the output's address was checked.
            if unsafe { !window.turns(cursor) } {
                cost += STOP_COST;
                // The first eight are free.
                if cost > cursor.written() - start + 8 * STOP_COST {
                    break;
                }
                if !cursor.element() {
                    return true;
                }
            }
        }
        false
    })
}

/// A stretch of the input, with its tables.
struct Window {
    input: *const u8,
    tables: *mut u8,
    splats: Splats,
    /// A multiple of 16, and at most `WINDOW`. The input has 2 bytes more.
    len: usize,
    /// The tables are set up to here. A multiple of 16, and at most `len`.
    parsed: usize,
}

impl Window {
    #[inline(always)]
    fn new(cursor: &Cursor, tables: *mut u8, splats: Splats) -> Self {
        let len = cursor.unread().saturating_sub(2).min(WINDOW) & !15;
        Self { input: cursor.from, tables, splats, len, parsed: 0 }
    }

    #[inline(always)]
    fn position(&self, cursor: &Cursor) -> usize {
        cursor.from.addr() - self.input.addr()
    }

    /// Parses 16 more positions, if there are any.
    #[inline(always)]
    fn parse_more(&mut self) -> bool {
        let at = self.parsed;
        if at == self.len {
            return false;
        }
        // SAFETY: `at + 16` is at most `len`. So the tables have these positions, and the input
        // has them and 2 bytes more.
        unsafe {
            let from = self.input.add(at);
            let parsed = parse(read(from), read(from.add(1)), read(from.add(2)), self.splats);
            write(self.tables.add(at), parsed.sizes);
            write(self.tables.add(LENS + at), parsed.lens);
            write(self.tables.add(OFFSETS + 2 * at), parsed.offsets[0]);
            write(self.tables.add(OFFSETS + 2 * at + 16), parsed.offsets[1]);
        }
        self.parsed += 16;
        true
    }

    /// Takes turns while there are parsed positions and room for one. False if it stops earlier,
    /// at an element that is not short or not valid.
    ///
    /// # Safety
    /// The cursor is within the window, and its output lies above address 65,535.
    #[inline(always)]
    unsafe fn turns(&mut self, cursor: &mut Cursor) -> bool {
        // Only `slot`, the place in `sizes`, advances. The other places follow from it in one
        // instruction each, as long as LLVM cannot see how to rearrange the sums.
        let (input, tables) = (self.input, self.tables.cast_const());
        let to_input = black_box(input.addr().wrapping_sub(tables.addr()));
        let to_offsets = black_box(OFFSETS.wrapping_sub(tables.addr()));
        let tag_at = |slot: *const u8| input.with_addr(slot.addr().wrapping_add(to_input));
        let offset_at = |slot: *const u8| slot.map_addr(|at| (at << 1).wrapping_add(to_offsets));

        let mut slot = tables.wrapping_add(self.position(cursor));
        let went_on = 'turns: loop {
            if slot.addr() + TURN_INPUT > tables.addr() + self.parsed || cursor.room() < TURN_OUTPUT
            {
                break true;
            }
            self.parse_more();
            let mut size = 0;
            for _ in 0..HOPS {
                debug_assert!(slot.addr() - tables.addr() + 17 <= self.parsed);
                // SAFETY: a hop touches and advances by at most 17 positions and 16 bytes of
                // output, and the turn began with that much for each. `earlier` cannot wrap
                // around, and is used only if it lies between the output's start and `to`.
                unsafe {
                    let offset = usize::from(read::<u16>(offset_at(slot)));
                    let earlier = cursor.to.wrapping_sub(offset);
                    if earlier < cursor.out_start {
                        cold();
                        break 'turns false;
                    }
                    let source = select_unpredictable(offset == 0, tag_at(slot).add(1), earlier);
                    write::<v128>(cursor.to, read(source));
                    size = usize::from(*slot);
                    (cursor.to, slot) =
                        (cursor.to.add(usize::from(*slot.add(LENS))), slot.add(size));
                }
            }
            if size == 0 {
                break false;
            }
        };
        cursor.from = tag_at(slot);
        went_on
    }
}
