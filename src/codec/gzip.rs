use super::{UNDECODABLE, reserve};
use crate::buffer::{Buffer, Cursor};
use crate::error::Result;
use alloc::boxed::Box;
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress as inflate, inflate_flags};

/// Two bits can ask for a copy of 258 bytes.
const MOST_PER_BYTE: usize = 1032;
const MAGIC_AND_METHOD: [u8; 3] = [0x1f, 0x8b, 8];

/// A page can hold several members, one after the other.
pub fn decompress(input: &[u8], size: usize, out: &mut Buffer) -> Result<usize> {
    let out = reserve(input, MOST_PER_BYTE, size, out)?;
    let mut state = Box::<DecompressorOxide>::default();
    let mut input = Cursor::new(input, 0);
    let mut written = 0;
    while written < size {
        skip_header(&mut input)?;
        state.init();
        let member = &mut out[written..];
        let flags = inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
        let (TINFLStatus::Done, read, length) = inflate(&mut state, input.rest(), member, 0, flags)
        else {
            return Err(UNDECODABLE);
        };
        input.take(read)?;
        let crc = u32::from_le_bytes(input.array()?);
        if input.length()? != length || crc32fast::hash(&member[..length]) != crc {
            return Err(UNDECODABLE);
        }
        written += length;
    }
    Ok(written)
}

fn skip_header(input: &mut Cursor) -> Result<()> {
    const HAS_CRC: u8 = 2;
    const HAS_EXTRA: u8 = 4;
    const HAS_NAME: u8 = 8;
    const HAS_COMMENT: u8 = 16;
    if input.array()? != MAGIC_AND_METHOD {
        return Err(UNDECODABLE);
    }
    let [flags, ..] = input.array::<7>()?;
    if flags & HAS_EXTRA != 0 {
        let length = u16::from_le_bytes(input.array()?);
        input.take(length.into())?;
    }
    for text in [HAS_NAME, HAS_COMMENT] {
        while flags & text != 0 && input.byte()? != 0 {}
    }
    if flags & HAS_CRC != 0 {
        input.take(2)?;
    }
    Ok(())
}
