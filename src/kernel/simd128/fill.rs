//! Most runs are short. Writing a fixed 64 bytes spares them a loop whose length is a surprise.

use super::vector::store;
use crate::kernel::scalar;
use bytemuck::Pod;
use core::arch::wasm32::*;

/// Beyond this, the engine's own fill pays for the call to it.
const LONG_RUN: usize = 1024;

#[inline]
pub fn fill_bytes(out: &mut [u8], count: usize, value: u8) {
    if count > LONG_RUN || !fill::<u8, 16>(out, count, u8x16_splat(value)) {
        scalar::fill_bytes(out, count, value);
    }
}

#[inline]
pub fn fill_words(out: &mut [u32], count: usize, value: u32) {
    if !fill::<u32, 4>(out, count, u32x4_splat(value)) {
        scalar::fill_words(out, count, value);
    }
}

/// Does nothing, and says so, if `out` has no room for whole blocks.
#[inline(always)]
fn fill<T: Pod, const LANES: usize>(out: &mut [T], count: usize, vector: v128) -> bool {
    let (blocks, _) = out.as_chunks_mut::<LANES>().0.as_chunks_mut::<4>();
    let Some(blocks) = blocks.get_mut(..count.div_ceil(4 * LANES)) else { return false };
    for block in blocks {
        for lanes in block {
            store(lanes, vector);
        }
    }
    true
}
