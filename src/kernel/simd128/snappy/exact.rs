//! The whole format, in safe code.
#![forbid(unsafe_code)]

use super::Stream;
use super::tag::{self, COPY_1, COPY_2, LITERAL, LONGEST_IN_TAG};

/// Decodes the next element, or finds it invalid.
#[inline(always)]
pub fn element(stream: &mut Stream) -> Option<()> {
    let (&tag, mut input) = stream.input.get(stream.read..)?.split_first()?;
    let tag = usize::from(tag);
    let mut len = tag::len(tag);
    if tag::kind(tag) == LITERAL {
        if len > LONGEST_IN_TAG {
            len = take_number(&mut input, len - LONGEST_IN_TAG)?.checked_add(1)?;
        }
        let bytes = input.split_off(..len)?;
        literal(bytes, stream.out.get_mut(stream.written..)?.get_mut(..len)?);
    } else {
        let offset = match tag::kind(tag) {
            COPY_1 => take_number(&mut input, 1)? | tag::high_offset(tag),
            COPY_2 => take_number(&mut input, 2)?,
            _ => take_number(&mut input, 4)?,
        };
        if offset == 0 {
            return None;
        }
        let both = stream.out.get_mut(stream.written.checked_sub(offset)?..stream.written + len)?;
        for at in offset..both.len() {
            both[at] = both[at - offset];
        }
    }
    (stream.read, stream.written) = (stream.input.len() - input.len(), stream.written + len);
    Some(())
}

/// A little-endian number of 1 to 4 bytes.
#[inline(always)]
fn take_number(input: &mut &[u8], size: usize) -> Option<usize> {
    Some(input.split_off(..size)?.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)))
}

/// Between slices of the same length. For a few bytes, the call behind `copy_from_slice` would be
/// a large part of a small page's time.
#[inline(always)]
fn literal(from: &[u8], to: &mut [u8]) {
    match from.len() {
        1 => ends::<1>(from, to),
        2..4 => ends::<2>(from, to),
        4..8 => ends::<4>(from, to),
        8..=16 => ends::<8>(from, to),
        _ => to.copy_from_slice(from),
    }
}

/// Moves the first and the last `N` bytes, which covers up to twice that many.
#[inline(always)]
fn ends<const N: usize>(from: &[u8], to: &mut [u8]) {
    for at in [0, from.len() - N] {
        to[at..][..N].copy_from_slice(&from[at..][..N]);
    }
}
