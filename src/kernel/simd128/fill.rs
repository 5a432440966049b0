//! Most runs are short. Writing a fixed 64 bytes spares them a mispredicted loop exit.
//! Runs of bytes have no kernel: the engine's own fill is as fast.

use super::vector::store;
use crate::kernel::scalar;
use core::arch::wasm32::*;

#[inline]
pub fn fill_words(out: &mut [u32], count: usize, value: u32) {
    let (blocks, _) = out.as_chunks_mut::<4>().0.as_chunks_mut::<4>();
    let Some(blocks) = blocks.get_mut(..count.div_ceil(16)) else {
        return scalar::fill_words(out, count, value);
    };
    for block in blocks {
        block.iter_mut().for_each(|lanes| store(lanes, u32x4_splat(value)));
    }
}
