//! Zstandard. <https://www.rfc-editor.org/rfc/rfc8878>
//!
//! A page is a series of *frames*, and a frame a series of *blocks*. A compressed block has two
//! sections: *literals*, which are bytes, and *sequences*, each of which says to copy some literals
//! and then a *match*, a stretch of what the frame has yielded so far.
//!
//! ```text
//! literals     a b c d !
//! sequences    3 literals, match 6 at offset 3     abc abcabc
//!              1 literal,  match 3 at offset 4     d abc
//! the rest of the literals                         !
//! ```
//!
//! | File | Concept |
//! |---|---|
//! | `frame` | The headers of frames and blocks, and checksums |
//! | `blocks` | The three kinds of block, and what one hands on to the next |
//! | `literals`, `huffman` | The literals section, and the code that compresses it |
//! | `sequences`, `fse` | The sequences section, and the code that compresses it |
//! | `execution` | Copying literals and matches |
//! | `portable` | `ruzstd`, in place of all but `frame` |
//!
//! All of this is safe code and a whole decoder. `kernel::zstd` takes over the bulk of its two long
//! loops. It accepts what libzstd accepts, and so has libzstd's limits where the specification has
//! others. Parquet has no place for a dictionary, so there are none.

#[cfg(feature = "zstd-fast")]
mod blocks;
#[cfg(feature = "zstd-fast")]
mod execution;
mod frame;
#[cfg(feature = "zstd-fast")]
mod fse;
#[cfg(feature = "zstd-fast")]
mod huffman;
#[cfg(feature = "zstd-fast")]
mod literals;
mod portable;
#[cfg(feature = "zstd-fast")]
mod sequences;

use super::UNDECODABLE;
use crate::buffer::{Buffer, Cursor};
use crate::error::Result;
pub use frame::Frame;

#[derive(Default)]
pub struct Decoder {
    /// Only its memory is kept from frame to frame.
    #[cfg(feature = "zstd-fast")]
    blocks: Option<alloc::boxed::Box<blocks::BlockDecoder>>,
}

impl Decoder {
    /// Decodes at most `size` bytes to `out`, which is empty, and returns their number.
    #[inline(never)]
    pub fn decompress(&mut self, input: &[u8], size: usize, out: &mut Buffer) -> Result<usize> {
        let mut input = Cursor::new(input, 0);
        while let Some(frame) = Frame::read_next(&mut input)? {
            let start = out.len();
            let capacity = frame.max_bytes.min(size - start);
            let written = self.decode(&frame, capacity, out.room(capacity)?)?;
            require(written <= capacity)?;
            out.set_len(start + written);
            frame.verify(&out[start..])?;
        }
        Ok(out.len())
    }

    /// `room` has at least `capacity` bytes. Any more are padding, which makes the end faster.
    pub fn decode(&mut self, frame: &Frame, capacity: usize, room: &mut [u8]) -> Result<usize> {
        // The crate's native tests and fuzz targets run our decoder too, with scalar vectors.
        #[cfg(feature = "zstd-fast")]
        if cfg!(any(target_feature = "simd128", feature = "internals")) {
            return self.blocks.get_or_insert_default().decode(frame, room);
        }
        portable::decode(frame, &mut room[..capacity])
    }
}

#[inline(always)]
fn require(condition: bool) -> Result<()> {
    if condition { Ok(()) } else { Err(UNDECODABLE) }
}

/// A little-endian number of at most eight bytes.
#[inline(never)]
fn read_number(input: &mut Cursor, byte_count: usize) -> Result<u64> {
    Ok(input.take(byte_count)?.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)))
}
