//! Values of `width` bits lie back to back, least significant bit first, so eight of them fill
//! `width` bytes. Bytes past the end of the input read as zero.

use crate::kernel::bits::{load_word, low_bits};

#[inline]
fn values(packed: &[u8], first: usize, width: usize) -> impl Iterator<Item = u32> {
    let mask = low_bits(width);
    (first as u64..).map(move |index| {
        let bit = index * width as u64;
        (load_word(packed, (bit / 8) as usize) >> (bit % 8) & mask) as u32
    })
}

/// Fills `out` from value number `first` on, and returns the largest. `width` is at most 32.
#[inline(never)]
pub fn unpack_words(packed: &[u8], first: usize, width: usize, out: &mut [u32]) -> u32 {
    let mut largest = 0;
    for (slot, value) in out.iter_mut().zip(values(packed, first, width)) {
        *slot = value;
        largest = largest.max(value);
    }
    largest
}

/// Sets the first `count` bytes from value number `first` on, and may overwrite more.
/// `width` is at most 8.
#[inline(never)]
pub fn unpack_bytes(packed: &[u8], first: usize, width: usize, out: &mut [u8], count: usize) {
    for (slot, value) in out[..count].iter_mut().zip(values(packed, first, width)) {
        *slot = value as u8;
    }
}
