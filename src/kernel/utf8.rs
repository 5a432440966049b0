//! `simdutf8` passes over ASCII only 64 bytes at a time, by a branch that is often
//! mispredicted on text with a few accents. So it is given only the blocks that are not ASCII.

use super::drop_ascii;
use simdutf8::basic::from_utf8;

const PIECE_BLOCKS: usize = 256;
const PIECE_BYTES: usize = 16 * PIECE_BLOCKS;

#[inline(never)]
pub fn is_valid(mut text: &[u8]) -> bool {
    let mut blocks = [[0; 16]; PIECE_BLOCKS];
    while text.len() > PIECE_BYTES {
        let kept = drop_ascii(text[..PIECE_BYTES].as_chunks().0, &mut blocks);
        // A script that is mostly outside ASCII gains nothing.
        if kept > PIECE_BLOCKS * 3 / 4 {
            break;
        }
        // A character that the piece ends inside goes to the next. Its block was kept.
        let Some(cut) = (0..4).find(|cut| text[PIECE_BYTES - cut] & 0xc0 != 0x80) else {
            return false;
        };
        let copy = blocks[..kept].as_flattened();
        if copy.len().checked_sub(cut).is_none_or(|end| from_utf8(&copy[..end]).is_err()) {
            return false;
        }
        text = &text[PIECE_BYTES - cut..];
    }
    from_utf8(text).is_ok()
}
