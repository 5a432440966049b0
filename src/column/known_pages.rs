//! What the reads of one open file have found out about its pages.
//!
//! Without an offset index, a page is found by *walking*: each header gives the place of the next.
//! A reader notes the page starts that it passes, and later readers jump to the last one before
//! their row. Any subset of the starts serves, so some can be forgotten to bound the memory.

use crate::buffer::try_push;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::cell::{Cell, RefCell};

/// 1.25 MiB of entries. When they are full, every other one is forgotten.
const MAX_STARTS: usize = 32 * 1024;
/// A jump shorter than this saves no request.
const MIN_JUMP_BYTES: u64 = 16 * 1024;

/// All that a reader needs to begin at a page.
#[derive(Clone, Copy)]
pub struct PageStart {
    pub offset: u64,
    /// The chunk's levels from this page on.
    pub levels_left: u64,
    /// How many rows began in earlier pages. The last of them may go on in this one.
    pub first_row: usize,
    /// How many data pages lie before it.
    pub ordinal: usize,
    /// The size of the dictionary page, or zero if this page is not expected to use it.
    pub dictionary_bytes: u32,
}

/// A row group and a leaf column.
type ChunkId = (usize, usize);

#[derive(Default)]
pub struct KnownPages {
    /// By chunk, and then in file order.
    starts: RefCell<Vec<(ChunkId, PageStart)>>,
    /// One false offset index discredits the file's others, whose faults might not show.
    pub has_false_offset_index: Cell<bool>,
}

/// One column chunk's part of [`KnownPages`].
#[derive(Clone, Default)]
pub struct ChunkPages {
    pub file: Rc<KnownPages>,
    pub chunk: ChunkId,
}

impl ChunkPages {
    /// The last known start from which `row` can be read, and the next.
    pub fn around(&self, row: usize) -> (Option<PageStart>, Option<PageStart>) {
        let starts = self.file.starts.borrow();
        let next =
            starts.partition_point(|(id, start)| (*id, start.first_row) <= (self.chunk, row));
        (self.get(&starts, next.wrapping_sub(1)), self.get(&starts, next))
    }

    /// Notes a start, unless one is known shortly before it. The chunk begins at `chunk_offset`.
    pub fn insert(&self, new: PageStart, chunk_offset: u64) {
        let mut starts = self.file.starts.borrow_mut();
        if starts.len() == MAX_STARTS {
            let mut is_kept = true;
            starts.retain(|_| {
                is_kept = !is_kept;
                is_kept
            });
        }
        let next =
            starts.partition_point(|(id, start)| (*id, start.offset) <= (self.chunk, new.offset));
        let previous = self.get(&starts, next.wrapping_sub(1)).map_or(chunk_offset, |it| it.offset);
        let entry = (self.chunk, new);
        if new.offset - previous >= MIN_JUMP_BYTES && try_push(&mut starts, entry).is_ok() {
            let last = starts.len() - 1;
            starts.copy_within(next..last, next + 1);
            starts[next] = entry;
        }
    }

    fn get(&self, starts: &[(ChunkId, PageStart)], index: usize) -> Option<PageStart> {
        starts.get(index).filter(|(id, _)| *id == self.chunk).map(|(_, start)| *start)
    }
}
