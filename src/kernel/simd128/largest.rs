use super::vector::{largest_lane, load};
use crate::kernel::scalar;
use core::arch::wasm32::*;

#[inline(never)]
pub fn largest(words: &[u32]) -> u32 {
    let (blocks, _) = words.as_chunks::<4>().0.as_chunks::<8>();
    let mut maxima = u32x4_splat(0);
    for block in blocks {
        let pair = |at: usize| u32x4_max(load(&block[at]), load(&block[at + 1]));
        maxima =
            u32x4_max(maxima, u32x4_max(u32x4_max(pair(0), pair(2)), u32x4_max(pair(4), pair(6))));
    }
    largest_lane(maxima).max(scalar::largest(&words[blocks.len() * 32..]))
}
