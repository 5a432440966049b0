//! The loop that decodes Huffman-coded literals. `codec::zstd::huffman` explains the table.
//! <https://www.rfc-editor.org/rfc/rfc8878#section-4.2.2>
//!
//! A code cannot be found before the length of the one before it is known. So the format has four
//! streams, and the loop takes a code from each in turn, which lets a processor overlap them.

use super::bitstream::Bitstream;
use core::hint::black_box;

/// Five codes of 11 bits fit in a word of which 7 bits are spent.
const CODES_PER_WORD: usize = 5;
/// The most words of each stream in one call.
const BATCH: usize = 256;

/// The literals of one call, by stream. At these fixed distances, one register serves all four.
pub type Quarters = [[u8; QUARTER]; 4];
pub const QUARTER: usize = BATCH * CODES_PER_WORD;

pub struct HuffmanTable {
    pub index_bits: u32,
    /// For each value of a stream's next `index_bits` bits, the code that they start with: its
    /// length in the low byte, and its symbol in the high one.
    pub rows: [u16; Self::CAPACITY],
}

impl HuffmanTable {
    /// The longest code that the specification allows, and the only `index_bits` of the loop.
    pub const USUAL_BITS: u32 = 11;
    /// The longest code that libzstd accepts.
    pub const MAX_BITS: u32 = 12;
    /// With room to fill it eight rows at a time.
    pub const CAPACITY: usize = (1 << Self::MAX_BITS) + 8;
}

/// An array of `$body` for each stream, or for each listed value, with no loop.
macro_rules! each {
    ($index:ident => $body:expr) => { each!($index in [0, 1, 2, 3] => $body) };
    ($index:ident in [$($value:literal),*] => $body:expr) => {
        [$({ let $index = $value; $body }),*]
    };
}

/// Decodes the same number of literals, at most `max_count`, from each stream, and returns that
/// number. It is 0 once a stream is near its end.
#[inline(never)]
pub fn decode_four_streams(
    table: &HuffmanTable,
    streams: &mut [Bitstream; 4],
    max_count: usize,
    out: &mut Quarters,
) -> usize {
    if table.index_bits != HuffmanTable::USUAL_BITS {
        return 0;
    }
    let mut batch = BATCH.min(max_count / CODES_PER_WORD);
    each!(stream => batch = batch.min(streams[stream].word_count()));
    let mut words = each!(stream => streams[stream].words());

    let mut done = 0;
    while done < batch * CODES_PER_WORD {
        // Hiding the address keeps the compiler from a rewrite that costs an addition per store.
        let Some(out) = black_box(out.as_flattened_mut()[done..].first_chunk_mut()) else { break };
        let out: &mut [u8; 3 * QUARTER + CODES_PER_WORD] = out;

        // The lowest bit is never part of a code. Set, it is a marker that moves up with each
        // shift, so the zeros below it count the bits read and nothing has to add up lengths.
        let mut bits = each!(stream => {
            // SAFETY: there are at most `word_count` turns. Each advances once, by 64 bits at most.
            (unsafe { words[stream].load() } | 1) << words[stream].spent
        });
        each!(code in [0, 1, 2, 3, 4] => each!(stream => {
            let row = table.rows[(bits[stream] >> (64 - HuffmanTable::USUAL_BITS)) as usize];
            // A shift takes its count modulo 64, which leaves the length.
            bits[stream] = bits[stream].wrapping_shl(row.into());
            out[stream * QUARTER + code] = (row >> 8) as u8;
        }));
        each!(stream => words[stream].advance(bits[stream].trailing_zeros()));
        done += CODES_PER_WORD;
    }

    each!(stream => streams[stream].catch_up(words[stream]));
    done
}
