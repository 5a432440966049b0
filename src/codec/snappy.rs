//! Snappy, without framing. <https://github.com/google/snappy/blob/main/format_description.txt>

use super::{UNDECODABLE, reserve};
use crate::buffer::Buffer;
use crate::error::Result;

/// Three bytes can ask for a copy of 64.
const MAX_RATIO: usize = 22;

#[inline(never)]
pub fn decompress(input: &[u8], size: usize, out: &mut Buffer) -> Result<usize> {
    let out = reserve(input, MAX_RATIO, size, out)?;
    decode(input, out).ok_or(UNDECODABLE)
}

#[cfg(all(feature = "snappy-fast", target_arch = "wasm32", target_feature = "simd128"))]
fn decode(input: &[u8], out: &mut [u8]) -> Option<usize> {
    crate::kernel::simd128::snappy::decompress(input, out)?;
    Some(out.len())
}

#[cfg(not(all(feature = "snappy-fast", target_arch = "wasm32", target_feature = "simd128")))]
fn decode(input: &[u8], out: &mut [u8]) -> Option<usize> {
    snap::raw::Decoder::new().decompress(input, out).ok()
}
