//! Brotli. <https://www.rfc-editor.org/rfc/rfc7932>

use super::UNDECODABLE;
use crate::buffer::Buffer;
use crate::error::Result;
use alloc::boxed::Box;
use alloc::vec::Vec;
use brotli_decompressor::{
    Allocator, BrotliDecompressStream, BrotliResult, BrotliState, SliceWrapper, SliceWrapperMut,
};

/// Brotli has no useful bound on its ratio, so the output starts at a usual one and then doubles.
const USUAL_RATIO: usize = 16;

#[inline(never)]
pub fn decompress(input: &[u8], size: usize, out: &mut Buffer) -> Result<usize> {
    // The strict decoder refuses windows over 16 MiB, which are no part of the standard.
    let mut state = Box::new(BrotliState::new_strict(Heap, Heap, Heap));
    let (mut unread, mut read, mut written, mut total) = (input.len(), 0, 0, 0);
    loop {
        let mut room = input.len().saturating_mul(USUAL_RATIO).max(written).min(size - written);
        out.grow::<u8>(room)?;
        match BrotliDecompressStream(
            &mut unread,
            &mut read,
            input,
            &mut room,
            &mut written,
            out,
            &mut total,
            &mut state,
        ) {
            BrotliResult::ResultSuccess => return Ok(written),
            BrotliResult::NeedsMoreOutput if written < size && room == 0 => {}
            _ => return Err(UNDECODABLE),
        }
    }
}

/// The decoder's allocator. It takes an empty cell as a failure to allocate.
struct Heap;

#[derive(Default)]
struct Cell<T>(Vec<T>);

impl<T: Clone + Default> Allocator<T> for Heap {
    type AllocatedMemory = Cell<T>;

    fn alloc_cell(&mut self, len: usize) -> Cell<T> {
        let mut items = Vec::new();
        if items.try_reserve_exact(len).is_ok() {
            items.resize(len, T::default());
        }
        Cell(items)
    }

    fn free_cell(&mut self, _: Cell<T>) {}
}

impl<T> SliceWrapper<T> for Cell<T> {
    fn slice(&self) -> &[T] {
        &self.0
    }
}

impl<T> SliceWrapperMut<T> for Cell<T> {
    fn slice_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
