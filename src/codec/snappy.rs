//! Snappy, without framing. <https://github.com/google/snappy/blob/main/format_description.txt>

use super::{UNDECODABLE, reserve};
use crate::buffer::Buffer;
use crate::error::Result;

/// Three bytes can ask for a copy of 64.
const MAX_RATIO: usize = 22;

#[inline(never)]
pub fn decompress(input: &[u8], size: usize, out: &mut Buffer) -> Result<usize> {
    let out = reserve(input, MAX_RATIO, size, out)?;
    snap::raw::Decoder::new().decompress(input, out).map_err(|_| UNDECODABLE)
}
