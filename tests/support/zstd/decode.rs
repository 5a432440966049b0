//! Two ways to call the decoder.

use marquetry::internals::buffer::{Buffer, Cursor};
use marquetry::internals::codec::zstd::{Decoder, Frame};

/// As the reader does it: at most `capacity` bytes, in a buffer with padding.
pub fn decompress(decoder: &mut Decoder, input: &[u8], capacity: usize) -> Option<Vec<u8>> {
    let mut out = Buffer::default();
    decoder.decompress(input, capacity, &mut out).ok().map(|_| out.to_vec())
}

/// With no padding, so that a byte too many is outside `out`. Tells whether it was filled.
pub fn decompress_exactly(decoder: &mut Decoder, input: &[u8], mut out: &mut [u8]) -> bool {
    let input = &mut Cursor::new(input, 0);
    loop {
        let frame = match Frame::read_next(input) {
            Ok(Some(frame)) => frame,
            end => return end.is_ok() && out.is_empty(),
        };
        let Ok(size) = decoder.decode(&frame, out.len(), out) else { return false };
        if frame.verify(out.split_off_mut(..size).expect("it fits")).is_err() {
            return false;
        }
    }
}
