//! A swizzle brings the bytes of each value into its lane. There is no shift by lane, so a
//! multiplication moves each value to the top of its lane, and one shift brings them all down.

use super::vector::{largest_lane, load, load_at, store};
use crate::kernel::scalar;
use core::arch::wasm32::*;

/// For four values of a group of eight. The second four are loaded from byte `width / 2`.
#[derive(Clone, Copy)]
struct WordLanes {
    swizzle: [u8; 16],
    factors: [u32; 4],
}

static WORD_LANES: [[WordLanes; 2]; 33] = {
    let mut table = [[WordLanes { swizzle: [0; 16], factors: [0; 4] }; 2]; 33];
    let mut width = 1;
    while width <= 32 {
        let mut value = 0;
        while value < 8 && fits_lane(width) {
            let (half, lane) = (value / 4, value % 4);
            let bit = value * width - half * (width / 2) * 8;
            let mut byte = 0;
            while byte < 4 {
                table[width][half].swizzle[lane * 4 + byte] = (bit / 8 + byte) as u8;
                byte += 1;
            }
            table[width][half].factors[lane] = 1 << (32 - width - bit % 8);
            value += 1;
        }
        width += 1;
    }
    table
};

/// Whether every value lies within four bytes.
const fn fits_lane(width: usize) -> bool {
    width <= 26 || width == 28 || width == 32
}

#[inline]
pub fn unpack_words(packed: &[u8], first: usize, width: usize, out: &mut [u32]) -> u32 {
    if !fits_lane(width) {
        return scalar::unpack_words(packed, first, width, out);
    }
    let (head, body) = out.split_at_mut((first.wrapping_neg() % 8).min(out.len()));
    let mut largest = 0;
    if !head.is_empty() {
        largest = scalar::unpack_words(packed, first, width, head);
    }

    let lanes = WORD_LANES[width].each_ref().map(|it| (load(&it.swizzle), load(&it.factors)));
    let unpack = |bytes: v128, (swizzle, factors): (v128, v128)| {
        u32x4_shr(u32x4_mul(u8x16_swizzle(bytes, swizzle), factors), 32 - width as u32)
    };
    let mut rest = packed.get(first.div_ceil(8) * width..).unwrap_or_default();
    let mut maxima = u32x4_splat(0);
    let mut done = 0;
    for [low, high] in body.as_chunks_mut::<4>().0.as_chunks_mut::<2>().0 {
        let Some(group) = rest.first_chunk::<32>() else { break };
        let values = (
            unpack(load_at(group, 0), lanes[0]),
            unpack(load_at(group, (width / 2).min(16)), lanes[1]),
        );
        store(low, values.0);
        store(high, values.1);
        maxima = u32x4_max(maxima, u32x4_max(values.0, values.1));
        rest = &rest[width.min(32)..];
        done += 8;
    }
    if done < body.len() {
        largest = largest.max(scalar::unpack_words(rest, 0, width, &mut body[done..]));
    }
    largest.max(largest_lane(maxima))
}

/// For sixteen values in lanes of 16 bits: a swizzle for each eight, and the factors of both.
static BYTE_LANES: [([[u8; 16]; 2], [u16; 8]); 9] = {
    let mut table = [([[0; 16]; 2], [0; 8]); 9];
    let mut width = 1;
    while width <= 8 {
        let mut value = 0;
        while value < 16 {
            let (half, lane, bit) = (value / 8, value % 8, value * width);
            table[width].0[half][lane * 2] = (bit / 8) as u8;
            table[width].0[half][lane * 2 + 1] = (bit / 8 + 1) as u8;
            table[width].1[lane] = 1 << (16 - width - bit % 8);
            value += 1;
        }
        width += 1;
    }
    table
};

#[inline]
pub fn unpack_bytes(packed: &[u8], first: usize, width: usize, out: &mut [u8], count: usize) {
    let mut done = (first.wrapping_neg() % 8).min(count);
    if done > 0 {
        scalar::unpack_bytes(packed, first, width, out, done);
    }
    let (swizzles, factors) = &BYTE_LANES[width];
    let (swizzles, factors) = (swizzles.each_ref().map(load), load(factors));
    let mut rest = packed.get(first.div_ceil(8) * width..).unwrap_or_default();
    while done < count {
        let (Some(group), Some(slots)) =
            (rest.first_chunk::<16>(), out[done..].first_chunk_mut::<16>())
        else {
            return scalar::unpack_bytes(rest, 0, width, &mut out[done..], count - done);
        };
        let [low, high] = swizzles.map(|swizzle| {
            u16x8_shr(u16x8_mul(u8x16_swizzle(load(group), swizzle), factors), 16 - width as u32)
        });
        store(slots, u8x16_narrow_i16x8(low, high));
        rest = &rest[2 * width..];
        done += 16;
    }
}
