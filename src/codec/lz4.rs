//! LZ4_RAW, and the three formats that have been written as LZ4.
//! <https://github.com/lz4/lz4/blob/dev/doc/lz4_Block_format.md>

use super::{UNDECODABLE, reserve};
use crate::buffer::{Buffer, Cursor};
use crate::error::Result;
use lz4_flex::block::{decompress_into, decompress_into_with_dict};

/// Each further byte of a length adds 255.
const MAX_RATIO: usize = 255;
const FRAME_MAGIC: [u8; 4] = 0x184d_2204u32.to_le_bytes();

/// LZ4_RAW: one bare block.
pub fn decompress(input: &[u8], size: usize, out: &mut Buffer) -> Result<usize> {
    read_block(input, reserve(input, MAX_RATIO, size, out)?)
}

/// Under the id LZ4, parquet-mr wrote Hadoop's framing, parquet-rs the LZ4 frame format and
/// parquet-cpp a bare block. Only trying them tells which.
pub fn decompress_legacy(input: &[u8], size: usize, out: &mut Buffer) -> Result<usize> {
    let out = reserve(input, MAX_RATIO, size, out)?;
    if read_hadoop(Cursor::new(input, 0), out) == Ok(size)
        || read_frame(Cursor::new(input, 0), out) == Ok(size)
    {
        return Ok(size);
    }
    read_block(input, out)
}

fn read_block(input: &[u8], out: &mut [u8]) -> Result<usize> {
    decompress_into(input, out).map_err(|_| UNDECODABLE)
}

/// Each part has its uncompressed size, and then sized blocks until they make up that much.
fn read_hadoop(mut input: Cursor, out: &mut [u8]) -> Result<usize> {
    let big_endian =
        |input: &mut Cursor| input.array().map(|bytes| u32::from_be_bytes(bytes) as usize);
    let mut written = 0;
    while !input.rest().is_empty() {
        let size = big_endian(&mut input)?;
        let mut part = out[written..].get_mut(..size).ok_or(UNDECODABLE)?;
        while !part.is_empty() {
            let stored = big_endian(&mut input)?;
            let length = read_block(input.take(stored)?, part)?;
            part = &mut part[length..];
        }
        written += size;
    }
    Ok(written)
}

/// `lz4_flex` reads frames too, but only with `std`.
fn read_frame(mut input: Cursor, out: &mut [u8]) -> Result<usize> {
    const HAS_CONTENT_SIZE: u8 = 8;
    const HAS_BLOCK_CHECKSUMS: u8 = 16;
    const IS_STORED: usize = 1 << 31;
    if input.array()? != FRAME_MAGIC {
        return Err(UNDECODABLE);
    }
    let [flags, _block_size] = input.array()?;
    input.take(if flags & HAS_CONTENT_SIZE == 0 { 1 } else { 9 })?;
    let mut written = 0;
    loop {
        let header = input.length()?;
        if header == 0 {
            return Ok(written);
        }
        let block = input.take(header & !IS_STORED)?;
        let (earlier, rest) = out.split_at_mut(written);
        written += if header & IS_STORED == 0 {
            decompress_into_with_dict(block, rest, earlier).map_err(|_| UNDECODABLE)?
        } else {
            rest.get_mut(..block.len()).ok_or(UNDECODABLE)?.copy_from_slice(block);
            block.len()
        };
        if flags & HAS_BLOCK_CHECKSUMS != 0 {
            input.take(4)?;
        }
    }
}
