//! Wasm has no byte swap. One swizzle reverses a value and repeats its top byte. The repeats
//! are then reduced to their sign, which extends it.

use super::vector::{load, store};
use crate::kernel::scalar;
use core::arch::wasm32::*;

#[inline(never)]
pub fn widen_big_endian(values: &[u8], width: usize, out: &mut [[u8; 16]]) {
    let lanes = u8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    let top = u8x16_splat(width as u8 - 1);
    let (pattern, is_repeat) = (u8x16_sub_sat(top, lanes), i8x16_gt(lanes, top));
    let mut done = 0;
    for to in out.iter_mut() {
        let Some(from) = values[done * width..].first_chunk::<16>() else { break };
        let reversed = u8x16_swizzle(load(from), pattern);
        store(to, v128_bitselect(i8x16_lt(reversed, i8x16_splat(0)), reversed, is_repeat));
        done += 1;
    }
    scalar::widen_big_endian(&values[done * width..], width, &mut out[done..]);
}
