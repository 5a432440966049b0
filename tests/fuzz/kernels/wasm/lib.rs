//! One export for each kernel, for `replay.js`.
#![cfg(target_arch = "wasm32")]

use core::slice::{from_raw_parts, from_raw_parts_mut};

#[path = "../../../../src/kernel/simd128/snappy/mod.rs"]
mod snappy;
#[allow(dead_code)]
#[path = "../../../support/zstd/decode.rs"]
mod zstd;

/// # Safety
/// The two ranges lie in memory that nothing else uses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn snappy(input: *const u8, len: usize, out: *mut u8, size: usize) -> bool {
    // SAFETY: by the caller's word.
    let (input, out) = unsafe { (from_raw_parts(input, len), from_raw_parts_mut(out, size)) };
    snappy::decompress(input, out).is_some()
}

/// # Safety
/// The same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zstd(input: *const u8, len: usize, out: *mut u8, size: usize) -> bool {
    // SAFETY: by the caller's word.
    let (input, out) = unsafe { (from_raw_parts(input, len), from_raw_parts_mut(out, size)) };
    zstd::decompress_exactly(&mut Default::default(), input, out)
}
