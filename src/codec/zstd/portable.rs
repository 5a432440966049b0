//! A frame through `ruzstd`, for the slim module and for builds without SIMD128.

use super::UNDECODABLE;
use super::frame::{Frame, IS_SINGLE_SEGMENT};
use crate::buffer::Buffer;
use crate::error::Result;

/// The most that the format asks decoders to support, so few frames need the copy below.
const USUAL_WINDOW: usize = 8 << 20;

/// `ruzstd` decodes a whole window before it notices that `out` is full, so the window that a
/// frame claims is cut down to one that covers `out`.
pub fn decode(frame: &Frame, out: &mut [u8]) -> Result<usize> {
    let frame = frame.bytes;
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
