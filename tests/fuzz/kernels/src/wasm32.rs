//! The intrinsics of `core::arch::wasm32` that fuzzed kernels use, lane by lane.
//! `tests/portable/emulation.rs` compares each with the real one.
#![allow(non_camel_case_types)]

use core::array::from_fn;

#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub struct v128(pub [u8; 16]);

#[inline]
fn lanes(a: v128, b: v128, lane: impl Fn(u8, u8) -> u8) -> v128 {
    v128(from_fn(|at| lane(a.0[at], b.0[at])))
}

#[inline]
pub fn v128_and(a: v128, b: v128) -> v128 {
    lanes(a, b, |a, b| a & b)
}

#[inline]
pub fn v128_or(a: v128, b: v128) -> v128 {
    lanes(a, b, |a, b| a | b)
}

#[inline]
pub fn v128_bitselect(ones: v128, zeros: v128, mask: v128) -> v128 {
    v128_or(v128_and(ones, mask), lanes(zeros, mask, |zeros, mask| zeros & !mask))
}

#[inline]
pub fn u8x16_splat(byte: u8) -> v128 {
    v128([byte; 16])
}

#[inline]
pub fn u8x16_add(a: v128, b: v128) -> v128 {
    lanes(a, b, u8::wrapping_add)
}

#[inline]
pub fn u8x16_sub(a: v128, b: v128) -> v128 {
    lanes(a, b, u8::wrapping_sub)
}

#[inline]
pub fn u8x16_sub_sat(a: v128, b: v128) -> v128 {
    lanes(a, b, u8::saturating_sub)
}

#[inline]
pub fn u8x16_min(a: v128, b: v128) -> v128 {
    lanes(a, b, u8::min)
}

#[inline]
pub fn u8x16_eq(a: v128, b: v128) -> v128 {
    lanes(a, b, |a, b| u8::from(a == b).wrapping_neg())
}

#[inline]
pub fn u8x16_max(a: v128, b: v128) -> v128 {
    lanes(a, b, u8::max)
}

#[inline]
pub fn u8x16_swizzle(bytes: v128, indices: v128) -> v128 {
    v128(indices.0.map(|index| bytes.0.get(usize::from(index)).copied().unwrap_or(0)))
}

pub use u8x16_swizzle as i8x16_swizzle;

#[inline]
#[rustfmt::skip]
pub fn u8x16_shuffle<
    const A: usize, const B: usize, const C: usize, const D: usize,
    const E: usize, const F: usize, const G: usize, const H: usize,
    const I: usize, const J: usize, const K: usize, const L: usize,
    const M: usize, const N: usize, const O: usize, const P: usize,
>(a: v128, b: v128) -> v128 {
    let both = [a.0, b.0];
    v128([A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P].map(|at| both[at / 16][at % 16]))
}

#[inline]
pub fn u16x8_shr(a: v128, bits: u32) -> v128 {
    let lane = |at: usize| u16::from_le_bytes([a.0[at & !1], a.0[at | 1]]) >> (bits % 16);
    v128(from_fn(|at| lane(at).to_le_bytes()[at % 2]))
}

/// # Safety
/// `from` has 16 bytes.
#[inline]
pub unsafe fn v128_load(from: *const v128) -> v128 {
    // SAFETY: by the caller's word.
    unsafe { from.read_unaligned() }
}

/// # Safety
/// `to` has room for 16 bytes.
#[inline]
pub unsafe fn v128_store(to: *mut v128, vector: v128) {
    // SAFETY: by the caller's word.
    unsafe { to.write_unaligned(vector) }
}
