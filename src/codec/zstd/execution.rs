//! Writing a frame's content, with every check.
//! <https://www.rfc-editor.org/rfc/rfc8878#section-3.1.1.4>

use super::{UNDECODABLE, require};
use crate::error::Result;
use crate::kernel::zstd::{Output, Sequence};

/// Also drops the `literals` that the sequence takes.
pub fn execute_one(sequence: Sequence, literals: &mut &[u8], out: &mut Output) -> Result<()> {
    append(out, literals.split_off(..sequence.literals_length).ok_or(UNDECODABLE)?)?;
    require((1..=out.len).contains(&sequence.offset))?;
    let (from, mut to) = (out.len - sequence.offset, out.len);
    grow(out, sequence.match_length)?;
    // A match that is longer than its offset repeats itself, so each copy doubles the next.
    while to < out.len {
        let count = (to - from).min(out.len - to);
        out.bytes.copy_within(from..from + count, to);
        to += count;
    }
    Ok(())
}

/// Adds `count` bytes for the caller to set.
pub fn grow<'a>(out: &'a mut Output, count: usize) -> Result<&'a mut [u8]> {
    let added = out.bytes[out.len..].get_mut(..count).ok_or(UNDECODABLE)?;
    out.len += count;
    Ok(added)
}

#[inline(never)]
pub fn append(out: &mut Output, bytes: &[u8]) -> Result<()> {
    grow(out, bytes.len())?.copy_from_slice(bytes);
    Ok(())
}
