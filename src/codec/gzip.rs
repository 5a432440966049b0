use super::{UNDECODABLE, reserve};
use crate::buffer::Buffer;
use crate::error::Result;
use zlib_rs::{Inflate, InflateFlush, Status};

/// Two bits can ask for a copy of 258 bytes.
const MOST_PER_BYTE: usize = 1032;
/// The largest window, plus zlib's flag for a gzip header and checksum.
const GZIP_WINDOW_BITS: u8 = 15 + 16;

/// A page can hold several members, one after the other.
#[inline(never)]
pub fn decompress(mut input: &[u8], size: usize, out: &mut Buffer) -> Result<usize> {
    let out = reserve(input, MOST_PER_BYTE, size, out)?;
    let mut written = 0;
    while written < size {
        let mut member = Inflate::new(true, GZIP_WINDOW_BITS);
        let Ok(Status::StreamEnd) =
            member.decompress(input, &mut out[written..], InflateFlush::Finish)
        else {
            return Err(UNDECODABLE);
        };
        input = &input[member.total_in() as usize..];
        written += member.total_out() as usize;
    }
    Ok(written)
}
