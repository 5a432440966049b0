//! gzip. <https://www.rfc-editor.org/rfc/rfc1952>

use super::{UNDECODABLE, reserve};
use crate::buffer::Buffer;
use crate::error::Result;
use crate::kernel::crc::crc32;
use zlib_rs::{Inflate, InflateFlush, Status};

/// Two bits can ask for a copy of 258 bytes.
const MAX_RATIO: usize = 1032;
const WINDOW_BITS: u8 = 15;
/// zlib's flag for a gzip header and trailer.
const IS_GZIP: u8 = 16;

/// A page can hold several members, one after the other.
#[inline(never)]
pub fn decompress(mut input: &[u8], size: usize, out: &mut Buffer) -> Result<usize> {
    let out = reserve(input, MAX_RATIO, size, out)?;
    let mut written = 0;
    while written < size {
        let length;
        (input, length) = read_member(input, &mut out[written..])?;
        written += length;
    }
    Ok(written)
}

/// Returns the rest of the input, and how many bytes it wrote.
fn read_member<'a>(input: &'a [u8], out: &mut [u8]) -> Result<(&'a [u8], usize)> {
    // The usual header has no optional parts. Passing over it lets the faster CRC check the trailer.
    let [0x1f, 0x8b, 8, 0, _, _, _, _, _, _, deflated @ ..] = input else {
        return inflate(Inflate::new(true, WINDOW_BITS + IS_GZIP), input, out);
    };
    let (rest, length) = inflate(Inflate::new(false, WINDOW_BITS), deflated, out)?;
    let trailer = [crc32(&out[..length]), length as u32].map(u32::to_le_bytes);
    Ok((rest.strip_prefix(trailer.as_flattened()).ok_or(UNDECODABLE)?, length))
}

fn inflate<'a>(mut stream: Inflate, input: &'a [u8], out: &mut [u8]) -> Result<(&'a [u8], usize)> {
    match stream.decompress(input, out, InflateFlush::Finish) {
        Ok(Status::StreamEnd) => {
            Ok((&input[stream.total_in() as usize..], stream.total_out() as usize))
        }
        _ => Err(UNDECODABLE),
    }
}
