//! Bit-packed values of up to 64 bits. A vector holds only two, so there is no SIMD twin.

use super::bits::{load_word, low_bits};

/// The values from number `first` on. Bytes past the end read as zero.
#[inline]
pub fn longs(packed: &[u8], first: usize, width: usize) -> impl Iterator<Item = u64> {
    let mask = low_bits(width);
    let mut bit = first as u64 * width as u64;
    core::iter::repeat_with(move || {
        let (byte, shift) = ((bit / 8) as usize, bit % 8);
        bit += width as u64;
        let ninth_byte =
            if width > 56 { load_word(packed, byte + 8) << 1 << (63 - shift) } else { 0 };
        (load_word(packed, byte) >> shift | ninth_byte) & mask
    })
}

/// Fills `out` with [`longs`], by groups of eight where one load holds a value.
#[inline(never)]
pub fn unpack_longs(packed: &[u8], first: usize, width: usize, out: &mut [u64]) {
    let mut done = 0;
    if width <= 56 && first.is_multiple_of(8) {
        let mask = low_bits(width);
        for values in out.as_chunks_mut::<8>().0 {
            let rest = packed.get((first + done) / 8 * width..).unwrap_or_default();
            let Some(group) = rest.first_chunk::<64>() else { break };
            for (value, bit) in values.iter_mut().zip((0..8).map(|at| at * width)) {
                *value = load_word(group, bit / 8) >> (bit % 8) & mask;
            }
            done += 8;
        }
    }
    out[done..]
        .iter_mut()
        .zip(longs(packed, first + done, width))
        .for_each(|(slot, value)| *slot = value);
}
