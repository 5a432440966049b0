//! Loads and stores, made safe by the length of an array.

use bytemuck::Pod;
use core::arch::wasm32::*;

#[inline(always)]
pub fn load<T: Pod, const LANES: usize>(lanes: &[T; LANES]) -> v128 {
    const { assert!(size_of::<[T; LANES]>() == 16) };
    // SAFETY: the array has 16 initialised bytes, and the load needs no alignment.
    unsafe { v128_load(lanes.as_ptr().cast()) }
}

#[inline(always)]
pub fn store<T: Pod, const LANES: usize>(lanes: &mut [T; LANES], vector: v128) {
    const { assert!(size_of::<[T; LANES]>() == 16) };
    // SAFETY: the array has 16 bytes, any bits are a valid `T`, and the store needs no alignment.
    unsafe { v128_store(lanes.as_mut_ptr().cast(), vector) }
}

/// Panics unless 16 bytes start at `position`.
#[inline(always)]
pub fn load_at(bytes: &[u8], position: usize) -> v128 {
    load::<u8, 16>(bytes[position..].first_chunk().expect("a whole vector"))
}

/// Panics unless 16 bytes start at `position`.
#[inline(always)]
pub fn store_at(bytes: &mut [u8], position: usize, vector: v128) {
    store::<u8, 16>(bytes[position..].first_chunk_mut().expect("a whole vector"), vector);
}

#[inline(always)]
pub fn largest_lane(mut words: v128) -> u32 {
    words = u32x4_max(words, u32x4_shuffle::<2, 3, 0, 1>(words, words));
    words = u32x4_max(words, u32x4_shuffle::<1, 0, 3, 2>(words, words));
    u32x4_extract_lane::<0>(words)
}

/// A swizzle index that selects zero.
pub const ZERO: u8 = 0x80;
