//! Decompression: one module and one cargo feature per codec.
//! <https://parquet.apache.org/docs/file-format/data-pages/compression/>
//!
//! A page's uncompressed size is only a claim. Each codec checks it against what the input could
//! yield before it allocates, and against what the input did yield afterwards.

#[cfg(feature = "brotli")]
mod brotli;
mod external;
#[cfg(feature = "gzip")]
mod gzip;
#[cfg(feature = "lz4")]
mod lz4;
#[cfg(feature = "snappy")]
mod snappy;
#[cfg(feature = "zstd")]
pub mod zstd;

use crate::buffer::Buffer;
use crate::error::{Error, Result, corrupt, fault};
use crate::format::Codec;
use alloc::rc::Rc;
use external::EXTERNAL_CODECS;
pub use external::ExternalCodecs;

pub const UNDECODABLE: Error =
    corrupt!("A page does not decompress to the size that its header gives.");

/// What codecs keep from one page to the next.
#[derive(Default)]
pub struct Decompressor {
    pub external: Option<Rc<dyn ExternalCodecs>>,
    #[cfg(feature = "zstd")]
    zstd: zstd::Decoder,
}

impl Decompressor {
    /// Whether the codec is an external one that has yet to be loaded.
    pub fn lacks(&self, codec: Codec) -> bool {
        self.external(codec).is_some_and(|external| !external.is_loaded(codec))
    }

    fn external(&self, codec: Codec) -> Option<&dyn ExternalCodecs> {
        self.external.as_deref().filter(|_| EXTERNAL_CODECS.contains(&codec))
    }

    /// Replaces the content of `out` by exactly `size` bytes. `codec` is not `UNCOMPRESSED`.
    #[allow(unused_variables, reason = "a build can have no codec")]
    pub fn decompress(
        &mut self,
        codec: Codec,
        input: &[u8],
        size: usize,
        out: &mut Buffer,
    ) -> Result<()> {
        out.clear();
        // Writers store nothing at all here, or an empty stream.
        if size == 0 {
            return Ok(());
        }
        if let Some(external) = self.external(codec) {
            return external.decompress(codec, input, size, out);
        }
        let written: usize = match codec {
            #[cfg(feature = "snappy")]
            Codec::SNAPPY => snappy::decompress(input, size, out),
            #[cfg(feature = "gzip")]
            Codec::GZIP => gzip::decompress(input, size, out),
            #[cfg(feature = "brotli")]
            Codec::BROTLI => brotli::decompress(input, size, out),
            #[cfg(feature = "lz4")]
            Codec::LZ4 => lz4::decompress_legacy(input, size, out),
            #[cfg(feature = "lz4")]
            Codec::LZ4_RAW => lz4::decompress(input, size, out),
            #[cfg(feature = "zstd")]
            Codec::ZSTD => self.zstd.decompress(input, size, out),
            Codec::LZO => Err(fault!(
                Unsupported,
                "LZO compression is not supported. Write the file again with Snappy or Zstandard."
            )),
            Codec(id) if id <= Codec::LZ4_RAW.0 => Err(fault!(
                Unsupported,
                "This build leaves out the column's codec. Import from 'marquetry' in place of 'marquetry/slim'."
            )),
            _ => Err(fault!(
                Unsupported,
                "The column's codec is unknown. Update marquetry, or write the file again with Snappy or Zstandard."
            )),
        }?;
        if written == size { Ok(()) } else { Err(UNDECODABLE) }
    }
}

/// `size` bytes to decompress into, if that is at most `max_ratio` times the input.
#[cfg(any(feature = "snappy", feature = "gzip", feature = "lz4"))]
fn reserve<'a>(
    input: &[u8],
    max_ratio: usize,
    size: usize,
    out: &'a mut Buffer,
) -> Result<&'a mut [u8]> {
    if size / max_ratio > input.len() { Err(UNDECODABLE) } else { out.grow(size) }
}
