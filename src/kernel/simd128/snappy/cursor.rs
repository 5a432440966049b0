//! A stream's positions as pointers, and the decoding of one element in whole vectors.
//!
//! Nothing here makes a call, because V8 would then keep a loop's variables on the stack.

use super::Stream;
use super::tag::{self, COPIES, LITERAL, LONGEST_IN_TAG};
use core::arch::wasm32::*;

/// The most output for one call of `short` or `words`, give or take a window.
pub const BLOCK: usize = 32 * 1024;

/// Decodes `count` elements. False if it had to stop before.
#[inline(never)]
pub fn decode(stream: &mut Stream, count: usize) -> bool {
    Cursor::run(stream, |cursor| (0..count).all(|_| cursor.element()))
}

/// Always, `from` is within the input or at its end, and `to` likewise in the output. Code that
/// moves them must keep that true.
pub struct Cursor {
    pub from: *const u8,
    pub to: *mut u8,
    pub out_start: *mut u8,
    input_end: *const u8,
    out_end: *mut u8,
}

impl Cursor {
    /// Lends the stream to `decode` as a cursor, and takes the new positions back.
    #[inline(always)]
    pub fn run<T>(stream: &mut Stream, decode: impl FnOnce(&mut Self) -> T) -> T {
        let (input, out) = (stream.input.as_ptr_range(), stream.out.as_mut_ptr_range());
        let mut cursor = Self {
            from: input.start.wrapping_add(stream.read),
            to: out.start.wrapping_add(stream.written),
            out_start: out.start,
            input_end: input.end,
            out_end: out.end,
        };
        let result = decode(&mut cursor);
        (stream.read, stream.written) = (cursor.from.addr() - input.start.addr(), cursor.written());
        result
    }

    #[inline(always)]
    pub fn unread(&self) -> usize {
        self.input_end.addr() - self.from.addr()
    }

    #[inline(always)]
    pub fn written(&self) -> usize {
        self.to.addr() - self.out_start.addr()
    }

    #[inline(always)]
    pub fn room(&self) -> usize {
        self.out_end.addr() - self.to.addr()
    }

    /// Decodes the next element, unless it is invalid, a `COPY_4`, a literal of over 256 bytes, or
    /// too near an end for whole vectors.
    #[inline(always)]
    pub fn element(&mut self) -> bool {
        if self.unread() < 3 {
            return false;
        }
        // SAFETY: just checked.
        let (tag, after) = unsafe { (usize::from(*self.from), read::<u16>(self.from.add(1))) };
        let after = usize::from(after);
        if tag::kind(tag) == LITERAL {
            return match (tag >> 2) + 1 {
                len @ ..=LONGEST_IN_TAG => self.literal(1, len),
                len if len == LONGEST_IN_TAG + 1 => self.literal(2, (after & 0xff) + 1),
                _ => false,
            };
        }
        let copy = &COPIES[tag];
        self.copy(1 + tag::kind(tag), copy.offset(after), copy.len())
    }

    /// The literal's bytes start `head` bytes on.
    #[inline(always)]
    fn literal(&mut self, head: usize, len: usize) -> bool {
        if head + len.max(16) > self.unread() || len.max(16) > self.room() {
            return false;
        }
        // SAFETY: both buffers have the literal, and at least a vector.
        unsafe {
            move_vectors(self.from.add(head), self.to, len);
            (self.from, self.to) = (self.from.add(head + len), self.to.add(len));
        }
        true
    }

    /// The copy takes `head` bytes of input. If `offset` is not 0, those are there and `len` is not 0.
    #[inline(always)]
    fn copy(&mut self, head: usize, offset: usize, len: usize) -> bool {
        // An offset of 0 wraps around.
        if offset.wrapping_sub(1) >= self.written() || len + 15 > self.room() {
            return false;
        }
        // SAFETY: the output has `offset` bytes before `to`, and the copy and 15 bytes after it.
        unsafe {
            let earlier = self.to.sub(offset);
            if offset >= len.min(16) {
                // What each vector needs is final by the time that it is read.
                move_vectors(earlier, self.to, len);
            } else {
                let (swizzle, stride) = &REPEATS[offset];
                let repeated = u8x16_swizzle(read(earlier), read(swizzle.as_ptr()));
                write(self.to, repeated);
                let mut at = usize::from(*stride);
                while at < len {
                    write(self.to.add(at), repeated);
                    at += usize::from(*stride);
                }
            }
            (self.from, self.to) = (self.from.add(head), self.to.add(len));
        }
        true
    }
}

/// For each offset below 16: the swizzle that repeats so many bytes, and the longest run of whole
/// repeats in a vector. For 3, they are `0 1 2 0 1 2 … 0` and 15.
static REPEATS: [([u8; 16], u8); 16] = {
    let mut table = [([0; 16], 0); 16];
    let mut offset = 1;
    while offset < 16 {
        let mut lane = 0;
        while lane < 16 {
            table[offset].0[lane] = (lane % offset) as u8;
            lane += 1;
        }
        table[offset].1 = (16 - 16 % offset) as u8;
        offset += 1;
    }
    table
};

/// Moves `len` bytes, one vector after the other. The last one ends with them, if they fill one.
///
/// # Safety
/// Both pointers have `len` bytes, and at least 16.
#[inline(always)]
unsafe fn move_vectors(from: *const u8, to: *mut u8, len: usize) {
    // SAFETY: each vector ends by `len` or by 16.
    let move_at = |at| unsafe { write::<v128>(to.add(at), read(from.add(at))) };
    move_at(0);
    if len > 16 {
        let mut at = 16;
        while at < len - 16 {
            move_at(at);
            at += 16;
        }
        move_at(len - 16);
    }
}

/// # Safety
/// `from` has the bytes of a `T`, which is an integer or a vector.
#[inline(always)]
pub unsafe fn read<T>(from: *const u8) -> T {
    // SAFETY: by the caller's word.
    unsafe { from.cast::<T>().read_unaligned() }
}

/// # Safety
/// `to` has room for a `T`.
#[inline(always)]
pub unsafe fn write<T>(to: *mut u8, value: T) {
    // SAFETY: by the caller's word.
    unsafe { to.cast::<T>().write_unaligned(value) }
}

/// Marks its branch as rare, and compiles to nothing.
#[cold]
#[inline(always)]
pub fn cold() {}
