//! Snappy decompression. Its portable twin is the `snap` crate.
//! <https://github.com/google/snappy/blob/main/format_description.txt>
//!
//! A stream is the output's length as a varint, and then *elements*. Each starts with a *tag*
//! byte, and is either a *literal*, which brings its bytes, or a *copy* of earlier output from
//! `offset` bytes back. A copy that is longer than its offset *overlaps* itself, and so repeats.
//!
//! ```text
//! 09             the output has 9 bytes
//! 08 61 62 63    a literal of 3             abc
//! 09 03          a copy of 6, from 3 back   abcabcabc
//! ```
//!
//! Most elements have only a few bytes, so the time goes into telling them apart, and not into
//! moving them. Four decoders share the work. In the order in which to read them:
//!
//! | File | Takes | How |
//! |---|---|---|
//! | `exact` | Any element, but is used for few | Safe code that touches only the element's bytes |
//! | `cursor` | Long elements, and small pages | Whole vectors, and a branch for each kind |
//! | `short`, `parse` | Text, and most other data | Parses 16 positions at once, and has no such branch |
//! | `words` | PLAIN 64-bit values | A literal and a copy become one store |
//!
//! Only `exact` refuses a stream. The others stop in front of an element that they cannot take,
//! and which of them runs is a guess that affects nothing but speed.
//!
//! Moving whole vectors writes junk after an element, which the next ones overwrite. The junk
//! stays inside the output, so neither buffer needs padding.

mod cursor;
mod exact;
mod parse;
mod short;
mod tag;
mod words;

/// How many elements are decoded one by one, to see what the data is like.
const SAMPLE: usize = 32;
/// And how many more, if neither `words` nor `short` suits it.
const BETWEEN_SAMPLES: usize = 2048;
/// Where elements are longer than this on average, `short` would parse too much in vain.
const LONGEST_MEAN: usize = 12;

/// A stream, decoded up to the start of an element. The positions never pass the buffers' ends.
struct Stream<'a> {
    input: &'a [u8],
    out: &'a mut [u8],
    read: usize,
    written: usize,
}

/// Fills `out`. Gives `None`, and leaves junk there, unless `input` is a valid stream of exactly
/// that length.
pub fn decompress(input: &[u8], out: &mut [u8]) -> Option<()> {
    let (len, read) = preamble(input)?;
    if len != out.len() as u64 {
        return None;
    }
    let mut stream = Stream { input, out, read, written: 0 };
    while stream.read < input.len() {
        exact::element(&mut stream)?;
        if stream.out.len() - stream.written >= 16 {
            // By way of a copy, so that this loop's positions stay in registers.
            let mut lent = Stream { out: stream.out, ..stream };
            decode_quickly(&mut lent);
            (stream.read, stream.written) = (lent.read, lent.written);
        }
    }
    (stream.written == stream.out.len()).then_some(())
}

/// Goes on until an element needs `exact`.
///
/// Each decoder returns after a block at most. V8 switches to optimised code only between calls,
/// so a first page would otherwise run unoptimised to its end.
#[inline(always)]
fn decode_quickly(stream: &mut Stream) {
    loop {
        let start = stream.written;
        if !cursor::decode(stream, SAMPLE) {
            return;
        }
        // A 64-bit value is two elements, so their mean length is 4.
        let mean_len = (stream.written - start) / SAMPLE;
        let went_well = (matches!(mean_len, 3..=4) && words::decode(stream))
            || (mean_len <= LONGEST_MEAN && short::decode(stream));
        if !went_well && !cursor::decode(stream, BETWEEN_SAMPLES) {
            return;
        }
    }
}

/// The length that a stream claims, and where its elements start.
fn preamble(input: &[u8]) -> Option<(u64, usize)> {
    let mut len = 0;
    for (at, &byte) in input.iter().take(5).enumerate() {
        len |= u64::from(byte & 0x7f) << (7 * at);
        if byte < 0x80 {
            return Some((len, at + 1));
        }
    }
    None
}
