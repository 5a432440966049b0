//! Sixteen values at a time. Zipping the first half of the vectors with the second half, byte by
//! byte, log2(width) times over, transposes them.

use super::vector::{load_at, store_at};
use crate::kernel::scalar;
use core::arch::wasm32::*;
use core::array::from_fn;

#[inline(never)]
pub fn interleave(streams: &[u8], stride: usize, width: usize, out: &mut [u8]) {
    let done = match width {
        2 => interleave_blocks::<2>(streams, stride, out),
        4 => interleave_blocks::<4>(streams, stride, out),
        8 => interleave_blocks::<8>(streams, stride, out),
        _ => 0,
    };
    scalar::interleave(&streams[done..], stride, width, &mut out[done * width..]);
}

/// Returns how many values it rebuilt.
fn interleave_blocks<const WIDTH: usize>(streams: &[u8], stride: usize, out: &mut [u8]) -> usize {
    let mut done = 0;
    for block in out.chunks_exact_mut(16 * WIDTH) {
        let mut vectors: [v128; WIDTH] = from_fn(|stream| load_at(streams, stream * stride + done));
        for _ in 0..WIDTH.ilog2() {
            vectors = from_fn(|at| zip(vectors[at / 2], vectors[(WIDTH + at) / 2], at % 2 == 1));
        }
        for (at, vector) in vectors.into_iter().enumerate() {
            store_at(block, at * 16, vector);
        }
        done += 16;
    }
    done
}

#[inline(always)]
fn zip(left: v128, right: v128, high_halves: bool) -> v128 {
    if high_halves {
        u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(left, right)
    } else {
        u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(left, right)
    }
}
