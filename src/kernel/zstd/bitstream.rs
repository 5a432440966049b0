//! The bitstreams that hold Huffman codes and sequences.
//! <https://www.rfc-editor.org/rfc/rfc8878#section-4.1>
//!
//! They are read backward: from the last byte to the first, and in each from the highest bit down.
//! Zeros and then a single one pad the last byte.
//!
//! ```text
//! bytes      1100_0101  0000_1011
//! as read    0000 1     011 1100 0101
//!            padding    content
//! ```

#[derive(Clone, Copy, Default)]
pub struct Bitstream<'a> {
    /// The bytes that still have unread bits.
    bytes: &'a [u8],
    /// The bits read of the last of them, 0 to 7. With no bytes left, those read beyond the start.
    spent: u32,
}

impl<'a> Bitstream<'a> {
    /// `None` if the padding is missing.
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let last = bytes.last().filter(|&&last| last != 0)?;
        let mut stream = Self { bytes, spent: 0 };
        stream.skip(last.leading_zeros() + 1);
        Some(stream)
    }

    /// The next `count` bits, at most 32. Zeros stand in for those beyond the start.
    #[inline(always)]
    pub fn peek(&self, count: u32) -> usize {
        let word = match self.bytes.last_chunk() {
            Some(last) => u64::from_le_bytes(*last),
            None => short_word(self.bytes),
        };
        (word.wrapping_shl(self.spent) >> 32 << count >> 32) as usize
    }

    #[inline(always)]
    pub fn skip(&mut self, count: u32) {
        let spent = self.spent + count;
        let whole_bytes = self.bytes.len().min(spent as usize / 8);
        self.bytes = &self.bytes[..self.bytes.len() - whole_bytes];
        self.spent = spent - 8 * whole_bytes as u32;
    }

    #[inline(never)]
    pub fn read(&mut self, count: u32) -> usize {
        let value = self.peek(count);
        self.skip(count);
        value
    }

    /// Whether every bit but those of the first `byte_count` bytes has been read, and no more.
    pub fn has_left(&self, byte_count: usize) -> bool {
        self.bytes.len() == byte_count && self.spent == 0
    }

    /// Whether more bits have been read than there were.
    pub fn is_overrun(&self) -> bool {
        self.bytes.is_empty() && self.spent > 0
    }

    /// How often [`Words::load`] may be called.
    #[inline(always)]
    pub(super) fn word_count(&self) -> usize {
        self.bytes.len() / 8
    }

    #[inline(always)]
    pub(super) fn words(&self) -> Words {
        let range = self.bytes.as_ptr_range();
        Words { first: range.start, next: range.end.wrapping_sub(8), spent: self.spent }
    }

    /// Goes on from where `words` stopped.
    #[inline(always)]
    pub(super) fn catch_up(&mut self, words: Words) {
        self.bytes = &self.bytes[..words.next.wrapping_add(8).addr() - words.first.addr()];
        self.spent = words.spent;
    }
}

/// Fewer than eight bytes, as the top of a word.
#[inline(never)]
fn short_word(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |word, &byte| word >> 8 | u64::from(byte) << 56)
}

/// A place in a [`Bitstream`], for a loop that loads 64 bits a step and checks no bounds.
#[derive(Clone, Copy)]
pub(super) struct Words {
    first: *const u8,
    next: *const u8,
    /// How many of the next word's highest bits have been read already.
    pub spent: u32,
}

impl Words {
    /// # Safety
    /// The stream's bytes are still borrowed, and there have been fewer than
    /// [`Bitstream::word_count`] calls of [`Self::advance`], each by at most 64 bits.
    #[inline(always)]
    pub unsafe fn load(&self) -> u64 {
        debug_assert!(self.next >= self.first);
        // SAFETY: `next` began 8 bytes before the end, and each advance took it back by 8 at most.
        u64::from_le_bytes(unsafe { *self.next.cast() })
    }

    /// Moves past the highest `bit_count` bits of the word, which include the spent ones.
    #[inline(always)]
    pub fn advance(&mut self, bit_count: u32) {
        self.next = self.next.wrapping_sub(bit_count as usize / 8);
        self.spent = bit_count % 8;
    }
}
