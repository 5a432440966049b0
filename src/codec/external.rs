//! Codecs in wasm modules of their own, so that only those who read such files download them.

use crate::buffer::Buffer;
use crate::error::Result;
use crate::format::Codec;

/// gzip and Brotli, which few files use and which would almost double the core module.
pub const EXTERNAL_CODECS: [Codec; 2] = [Codec::GZIP, Codec::BROTLI];

pub trait ExternalCodecs {
    /// Until it is, a scan stops at a page of this codec with a need that names it.
    fn is_loaded(&self, codec: Codec) -> bool;

    /// Appends exactly `size` bytes to `out`.
    fn decompress(&self, codec: Codec, input: &[u8], size: usize, out: &mut Buffer) -> Result<()>;
}
