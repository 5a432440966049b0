use crate::error::{OUT_OF_MEMORY, Result};
use crate::kernel::PADDING;
use crate::limits::{MAX_COUNT, buffer_too_large};
use alloc::vec::Vec;
use bytemuck::{Pod, cast_slice, cast_slice_mut};
use core::ops::{Deref, DerefMut};

/// Vectors and copies that straddle two cache lines are slower.
const LINE_WORDS: usize = 8;
const MAX_LEN: usize = MAX_COUNT - 2 * PADDING;

/// Bytes aligned for any number, with padding behind them.
///
/// Memory is zeroed only when first used. After that, new room holds whatever was there before,
/// so a reused buffer costs neither a fill nor `unsafe`.
#[derive(Default)]
pub struct Buffer {
    words: Vec<u64>,
    /// The first word in use, which starts a cache line. Asking the allocator for that
    /// alignment instead would make every growth a copy.
    start: usize,
    len: usize,
}

impl Buffer {
    /// A few zero bytes.
    pub fn zeroed<const LEN: usize>() -> Self {
        Self { words: alloc::vec![0; LEN.div_ceil(8)], start: 0, len: LEN }
    }

    /// At least `count` bytes after the end, and the padding. [`Self::set_len`] then adds them.
    #[inline]
    pub fn room(&mut self, count: usize) -> Result<&mut [u8]> {
        if count > MAX_LEN.saturating_sub(self.len) {
            return Err(buffer_too_large(self.len, count, MAX_LEN));
        }
        let end = self.len + count + PADDING;
        if end > self.padded().len() {
            self.allocate(end.div_ceil(8) + LINE_WORDS)?;
        }
        let len = self.len;
        Ok(&mut self.padded_mut()[len..end])
    }

    #[inline(never)]
    fn allocate(&mut self, words: usize) -> Result<()> {
        let missing = words - self.words.len();
        if self.len == 0 && words > self.words.capacity() {
            // With nothing to copy, free the old memory first. This is usually a page buffer, which
            // seldom grows again, so it gets an eighth to spare and not twice the size.
            self.words = Vec::new();
            self.words.try_reserve_exact(words + words / 8).map_err(|_| OUT_OF_MEMORY)?;
        } else if self.words.try_reserve(missing).is_err() {
            self.words.try_reserve_exact(missing).map_err(|_| OUT_OF_MEMORY)?;
        }
        self.words.resize(words, 0);
        let start = self.words.as_ptr().addr().wrapping_neg() / 8 % LINE_WORDS;
        if start != self.start {
            self.words.copy_within(self.start..self.start + self.len.div_ceil(8), start);
            self.start = start;
        }
        Ok(())
    }

    /// Shortens the buffer, or adds bytes that were written to [`Self::room`].
    #[inline]
    pub fn set_len(&mut self, len: usize) {
        debug_assert!(len <= self.padded().len());
        self.len = len;
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Adds `count` items for the caller to set. The length must be a multiple of their alignment.
    #[inline]
    pub fn grow<T: Pod>(&mut self, count: usize) -> Result<&mut [T]> {
        let (start, bytes) = (self.len, count.saturating_mul(size_of::<T>()));
        self.room(bytes)?;
        self.len += bytes;
        Ok(cast_slice_mut(&mut self[start..]))
    }

    pub fn extend(&mut self, bytes: &[u8]) -> Result<()> {
        self.grow(bytes.len())?.copy_from_slice(bytes);
        Ok(())
    }

    /// The bytes and all that lies behind them, for kernels that read past what they use.
    #[inline]
    pub fn padded(&self) -> &[u8] {
        cast_slice(&self.words[self.start..])
    }

    #[inline]
    fn padded_mut(&mut self) -> &mut [u8] {
        cast_slice_mut(&mut self.words[self.start..])
    }

    #[inline]
    pub fn typed<T: Pod>(&self) -> &[T] {
        cast_slice(self)
    }

    #[inline]
    pub fn typed_mut<T: Pod>(&mut self) -> &mut [T] {
        cast_slice_mut(self)
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.padded()[..self.len]
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        let len = self.len;
        &mut self.padded_mut()[..len]
    }
}

/// `push` for a vector whose length a file decides.
#[inline]
pub fn try_push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    items.try_reserve(1).map_err(|_| OUT_OF_MEMORY)?;
    items.push(item);
    Ok(())
}
