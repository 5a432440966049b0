use super::{UNDECODABLE, reserve};
use crate::buffer::Buffer;
use crate::error::Result;

/// Three bytes can ask for a copy of 64.
const MOST_PER_BYTE: usize = 22;

#[inline(never)]
pub fn decompress(input: &[u8], size: usize, out: &mut Buffer) -> Result<usize> {
    let out = reserve(input, MOST_PER_BYTE, size, out)?;
    snap::raw::Decoder::new().decompress(input, out).map_err(|_| UNDECODABLE)
}
