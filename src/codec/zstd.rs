//! Zstandard through `ruzstd`, or with the feature `zstd-fast` its larger fork `structured-zstd`.
//! <https://www.rfc-editor.org/rfc/rfc8878>
//!
//! The compression ratio has no useful bound, but a block yields at most 128 KiB. So a frame's
//! blocks are counted, to bound what is allocated for it.

use super::UNDECODABLE;
use crate::buffer::{Buffer, Cursor};
use crate::error::Result;

const MAGIC: u32 = 0xfd2f_b528;
const SKIPPABLE_MAGIC: u32 = 0x184d_2a50;
const HAS_CHECKSUM: u8 = 4;
const MAX_BLOCK_BYTES: usize = 128 * 1024;

struct Frame<'a> {
    bytes: &'a [u8],
    max_bytes: usize,
}

/// The next frame with content, found by walking the headers of its blocks.
fn next_frame<'a>(input: &mut Cursor<'a>) -> Result<Option<Frame<'a>>> {
    while !input.rest().is_empty() {
        let start = input.rest();
        match u32::from_le_bytes(input.array()?) {
            MAGIC => {
                let max_bytes = skip_frame(input)?;
                return Ok(Some(Frame {
                    bytes: &start[..start.len() - input.rest().len()],
                    max_bytes,
                }));
            }
            magic if magic & !15 == SKIPPABLE_MAGIC => {
                let length = input.length()?;
                input.take(length)?;
            }
            _ => return Err(UNDECODABLE),
        }
    }
    Ok(None)
}

/// Returns the most that the frame can yield.
fn skip_frame(input: &mut Cursor) -> Result<usize> {
    let descriptor = usize::from(input.byte()?);
    let is_single_segment = descriptor >> 5 & 1;
    let dictionary_id = [0, 1, 2, 4][descriptor & 3];
    let content_size = [is_single_segment, 2, 4, 8][descriptor >> 6];
    input.take(1 - is_single_segment + dictionary_id + content_size)?;
    let mut max_bytes = 0usize;
    loop {
        let [low, middle, high] = input.array()?;
        let header = u32::from_le_bytes([low, middle, high, 0]) as usize;
        let (stored, max) = match (header >> 1 & 3, header >> 3) {
            (0, raw) => (raw, raw),
            (1, repeats) => (1, repeats),
            (_, compressed) => (compressed, MAX_BLOCK_BYTES),
        };
        input.take(stored)?;
        max_bytes = max_bytes.saturating_add(max.min(MAX_BLOCK_BYTES));
        if header & 1 == 1 {
            input.take(if descriptor as u8 & HAS_CHECKSUM == 0 { 0 } else { 4 })?;
            return Ok(max_bytes);
        }
    }
}

#[derive(Default)]
pub struct Decoder {
    #[cfg(feature = "zstd-fast")]
    frames: Option<alloc::boxed::Box<structured_zstd::decoding::FrameDecoder>>,
}

impl Decoder {
    #[inline(never)]
    pub fn decompress(&mut self, input: &[u8], size: usize, out: &mut Buffer) -> Result<usize> {
        let mut input = Cursor::new(input, 0);
        while let Some(frame) = next_frame(&mut input)? {
            let start = out.len();
            let written = self.decode(frame.bytes, out.grow(frame.max_bytes.min(size - start))?)?;
            out.set_len(start + written);
            let checksum = || (xxhash_rust::xxh64::xxh64(&out[start..], 0) as u32).to_le_bytes();
            if frame.bytes[4] & HAS_CHECKSUM != 0 && !frame.bytes.ends_with(&checksum()) {
                return Err(UNDECODABLE);
            }
        }
        Ok(out.len())
    }

    #[cfg(feature = "zstd-fast")]
    fn decode(&mut self, frame: &[u8], out: &mut [u8]) -> Result<usize> {
        self.frames.get_or_insert_default().decode_all(frame, out).map_err(|_| UNDECODABLE)
    }

    /// `ruzstd` decodes a whole window before it notices that `out` is full, so the window that a
    /// frame claims is cut down to one that covers `out`.
    #[cfg(not(feature = "zstd-fast"))]
    fn decode(&mut self, frame: &[u8], out: &mut [u8]) -> Result<usize> {
        // The most that the format asks decoders to support, so few frames need the copy.
        const USUAL_WINDOW: usize = 8 << 20;
        const IS_SINGLE_SEGMENT: u8 = 32;
        let window = out.len().max(USUAL_WINDOW).next_power_of_two();
        let descriptor = ((window.ilog2() - 10) << 3) as u8;
        let mut copy = Buffer::default();
        if frame[4] & IS_SINGLE_SEGMENT == 0 && frame[5] > descriptor {
            copy.extend(frame)?;
            copy[5] = descriptor;
        }
        let frame = if copy.is_empty() { frame } else { &copy };
        // A decoder that is reused reserves the window that a frame claims. A new one does not.
        let mut decoder = ruzstd::decoding::FrameDecoder::new();
        decoder.set_max_window_size(window as u64);
        decoder.decode_all(frame, out).map_err(|_| UNDECODABLE)
    }
}
