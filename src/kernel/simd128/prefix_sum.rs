//! Adding a vector to itself moved up by one lane, and then by two, sums within it.

use super::vector::{load, store};
use crate::kernel::scalar;
use core::arch::wasm32::*;

#[inline]
pub fn prefix_sum(deltas: &mut [u32], step: u32, last: u32) -> u32 {
    let (groups, rest) = deltas.as_chunks_mut::<4>();
    let (zero, steps) = (u32x4_splat(0), u32x4_splat(step));
    let mut carry = u32x4_splat(last);
    for group in groups {
        let mut sums = u32x4_add(load(group), steps);
        sums = u32x4_add(sums, u32x4_shuffle::<3, 4, 5, 6>(zero, sums));
        sums = u32x4_add(sums, u32x4_shuffle::<2, 3, 4, 5>(zero, sums));
        store(group, u32x4_add(sums, carry));
        carry = u32x4_add(carry, u32x4_shuffle::<3, 3, 3, 3>(sums, sums));
    }
    scalar::prefix_sum(rest, step, u32x4_extract_lane::<0>(carry))
}
