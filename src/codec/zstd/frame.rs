//! Frames, and the headers of their blocks.
//! <https://www.rfc-editor.org/rfc/rfc8878#section-3.1>
//!
//! ```text
//! 28 b5 2f fd   the magic number
//! 20            the descriptor: a single segment, so no window size but a content size
//! 05            the content size
//! 2b 00 00      a block's header, 101 01 1: of size 5, RLE, the last
//! 61            its content, for "aaaaa"
//! ```
//!
//! The compression ratio has no useful bound, but a block yields at most 128 KiB. So a frame's
//! blocks are walked before it is decoded, to bound what is allocated for it.

use super::{UNDECODABLE, read_number, require};
use crate::buffer::Cursor;
use crate::error::Result;

const MAGIC: u32 = 0xfd2f_b528;
/// With any value in its lowest four bits.
const SKIPPABLE_MAGIC: u32 = 0x184d_2a50;
const MAX_BLOCK_BYTES: u64 = 128 * 1024;

// The descriptor's flags. Its lowest and highest two bits give the widths of two fields.
const HAS_CHECKSUM: u8 = 1 << 2;
const RESERVED: u8 = 1 << 3;
pub const IS_SINGLE_SEGMENT: u8 = 1 << 5;

#[cfg_attr(not(feature = "zstd-fast"), allow(dead_code, reason = "ruzstd parses `bytes` again"))]
pub struct Frame<'a> {
    pub bytes: &'a [u8],
    /// At the first block's header.
    pub blocks: Cursor<'a>,
    /// The most that a block may hold or yield.
    pub max_block_bytes: usize,
    /// The most that all blocks can yield.
    pub max_bytes: usize,
    content_size: Option<u64>,
    checksum: Option<u32>,
}

impl<'a> Frame<'a> {
    /// The next frame that is not skippable.
    pub fn read_next(input: &mut Cursor<'a>) -> Result<Option<Self>> {
        while !input.rest().is_empty() {
            let start = input.rest();
            let magic = read_number(input, 4)? as u32;
            if magic == MAGIC {
                return Self::read(start, input).map(Some);
            }
            require(magic & !15 == SKIPPABLE_MAGIC)?;
            let length = read_number(input, 4)?;
            input.take(length as usize)?;
        }
        Ok(None)
    }

    fn read(start: &'a [u8], input: &mut Cursor<'a>) -> Result<Self> {
        let descriptor = input.byte()?;
        require(descriptor & RESERVED == 0)?;
        let is_single_segment = descriptor & IS_SINGLE_SEGMENT != 0;
        let window_size = if is_single_segment { None } else { Some(window_size(input.byte()?)) };
        let dictionary_id = read_number(input, [0, 1, 2, 4][usize::from(descriptor & 3)])?;
        require(dictionary_id == 0)?;
        let content_size = match descriptor >> 6 {
            0 if !is_single_segment => None,
            // Two bytes start where one byte ends.
            flag => Some(read_number(input, 1 << flag)? + if flag == 1 { 256 } else { 0 }),
        };
        // The whole content stays in memory, so a window limits nothing here but a block's size.
        let max_block_bytes = window_size.or(content_size).unwrap_or(0).min(MAX_BLOCK_BYTES);
        let max_block_bytes = max_block_bytes as usize;

        let blocks = *input;
        let mut max_bytes = 0usize;
        loop {
            let (block, is_last) = Block::read(input)?;
            let most = match block {
                Block::Raw(bytes) => bytes.len(),
                Block::Rle { count, .. } => count,
                Block::Compressed(_) => max_block_bytes,
            };
            max_bytes = max_bytes.saturating_add(most.min(max_block_bytes));
            if is_last {
                break;
            }
        }
        let has_checksum = descriptor & HAS_CHECKSUM != 0;
        let checksum = if has_checksum { Some(read_number(input, 4)? as u32) } else { None };
        let bytes = &start[..start.len() - input.rest().len()];
        Ok(Self { bytes, blocks, max_block_bytes, max_bytes, content_size, checksum })
    }

    /// Checks the decoded `content` against the size and the checksum, if the frame has them.
    pub fn verify(&self, content: &[u8]) -> Result<()> {
        require(self.content_size.is_none_or(|size| size == content.len() as u64))?;
        require(self.checksum.is_none_or(|sum| sum == xxhash_rust::xxh64::xxh64(content, 0) as u32))
    }
}

/// A power of two from 1 KiB up, and some eighths of it.
fn window_size(descriptor: u8) -> u64 {
    let (exponent, eighths) = (descriptor >> 3, descriptor & 7);
    (8 + u64::from(eighths)) << (7 + exponent)
}

#[cfg_attr(not(feature = "zstd-fast"), allow(dead_code, reason = "ruzstd parses blocks again"))]
pub enum Block<'a> {
    Raw(&'a [u8]),
    Rle { byte: u8, count: usize },
    Compressed(&'a [u8]),
}

impl<'a> Block<'a> {
    /// Also tells whether it is the last of its frame.
    #[inline(never)]
    pub fn read(input: &mut Cursor<'a>) -> Result<(Self, bool)> {
        let header = read_number(input, 3)? as usize;
        let (size, kind, is_last) = (header >> 3, header >> 1 & 3, header & 1 == 1);
        let block = match kind {
            0 => Self::Raw(input.take(size)?),
            1 => Self::Rle { byte: input.byte()?, count: size },
            2 => Self::Compressed(input.take(size)?),
            _ => return Err(UNDECODABLE),
        };
        Ok((block, is_last))
    }
}
