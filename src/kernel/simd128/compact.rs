//! The bits of one vector's lanes pick a swizzle that moves the kept lanes to its front.

use super::vector::{ZERO, load, load_at, store_at};
use crate::kernel::bits::set_bits;
use crate::kernel::scalar;
use core::arch::wasm32::*;

const WIDTH: usize = 4;
/// With fewer bits set in a word, moving its values one by one is faster.
const DENSE_WORD: u32 = 16;

const fn patterns() -> [[u8; 16]; 16] {
    let mut table = [[ZERO; 16]; 16];
    let mut bits = 0;
    while bits < 16 {
        let (mut from, mut to) = (0, 0);
        while from < 16 {
            if bits >> (from / WIDTH) & 1 == 1 {
                table[bits][to] = from as u8;
                to += 1;
            }
            from += 1;
        }
        bits += 1;
    }
    table
}

#[inline(never)]
pub fn compact(values: &mut [u8], width: usize, keep: &[u64]) -> usize {
    // With two lanes, the swizzle is no faster than moving each value.
    if width == WIDTH { compact_words(values, keep) } else { scalar::compact(values, width, keep) }
}

fn compact_words(values: &mut [u8], keep: &[u64]) -> usize {
    let patterns = const { &patterns() };
    let lanes = 16 / WIDTH;
    let mut to = 0;
    for (index, &word) in keep.iter().enumerate() {
        let start = index * 64 * WIDTH;
        if word.count_ones() < DENSE_WORD || start + 64 * WIDTH > values.len() {
            for from in set_bits(word).map(|bit| start + bit * WIDTH) {
                values.copy_within(from..from + WIDTH, to);
                to += WIDTH;
            }
            continue;
        }
        for vector in 0..64 / lanes {
            let bits = (word >> (vector * lanes)) as usize & ((1 << lanes) - 1);
            let kept = u8x16_swizzle(load_at(values, start + vector * 16), load(&patterns[bits]));
            store_at(values, to, kept);
            to += bits.count_ones() as usize * WIDTH;
        }
    }
    to / WIDTH
}
