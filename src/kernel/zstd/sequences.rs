//! The loop that decodes sequences and executes them. `codec::zstd::sequences` has the same steps
//! in plain form.
//! <https://www.rfc-editor.org/rfc/rfc8878#section-3.1.1.3.2.1.2>

use super::bitstream::Bitstream;
use super::codes::Field;
use super::copy::{Copier, OVERSHOOT, Sequence};
use super::offsets::RepeatOffsets;
use super::region::Region;
use super::states::{ENTRY_SHIFT, MAX_STATE_BITS, SequenceTables};

/// The most sequences in one call.
const BATCH: usize = 512;
/// With this many bytes behind a block's literals, they never make a batch smaller.
pub const LITERALS_PADDING: usize = BATCH * SHORT_LITERALS + OVERSHOOT;
/// The same before its bitstream. Regular data can have thousands of sequences in a few bytes.
pub const BITSTREAM_PADDING: usize = BATCH * 8;

// Most sequences are *short*: their lengths are at most these. Such lengths have no extra bits.
const SHORT_LITERALS: usize = 15;
const SHORT_MATCH: usize = 32;
const SHORT: usize = SHORT_LITERALS + SHORT_MATCH;

/// The sequences of a block that are yet to be decoded.
pub struct SequenceStream<'a> {
    pub bits: Bitstream<'a>,
    /// By [`Field`].
    pub states: [usize; 3],
    pub count: usize,
}

/// A frame's content, of which `len` bytes have been decoded.
pub struct Output<'a> {
    pub bytes: &'a mut [u8],
    pub len: usize,
    pub offsets: RepeatOffsets,
}

/// Executes some sequences, and drops the `literals` that they took. It stops before a block's last
/// sequence, and before one that may not fit, has a bad offset or has too many bits.
///
/// `MERGE` is faster if nearly all sequences have at most 16 bytes, and slower otherwise.
#[inline(never)]
pub fn run_sequences<const MERGE: bool>(
    tables: &SequenceTables,
    stream: &mut SequenceStream,
    literals: &mut &[u8],
    out: &mut Output,
) {
    // Over half of the output's room is left for sequences that are not short.
    let batch = BATCH
        .min(stream.count.saturating_sub(1))
        .min(stream.bits.word_count())
        .min(out.bytes[out.len..].len().saturating_sub(OVERSHOOT) / (2 * SHORT))
        .min(literals.len().saturating_sub(OVERSHOOT) / SHORT_LITERALS);

    let (output, source) = (Region::writable(out.bytes), Region::readable(literals));
    let to = output.start.wrapping_add(out.len);
    let mut copier = Copier { output, to, literals: source, from: source.start };
    let mut words = stream.bits.words();
    let mut offsets = out.offsets;
    let mut for_literals = tables.entry(Field::LiteralsLength, stream.states[0]);
    let mut for_offset = tables.entry(Field::Offset, stream.states[1]);
    let mut for_match = tables.entry(Field::MatchLength, stream.states[2]);

    // Invariant: the output and the literals have room for `left` short sequences, and OVERSHOOT.
    let mut left = batch;
    while left > 0 {
        // 1. Decode. Each rotation brings the next field from the top of the word to its bottom.
        // After 7 spent bits and an offset's 31, the word still has the most that states can take.
        let mut bit_count = words.spent + u32::from(for_offset.extra_bits);
        // SAFETY: there are at most `word_count` turns, and each advances once, by 64 bits at most.
        let mut word = unsafe { words.load() }.rotate_left(bit_count);
        let offset_value = for_offset.value_baseline as usize + for_offset.extra(word);
        let mut match_length = for_match.value_baseline as usize;
        let mut literals_length = for_literals.value_baseline as usize;
        let is_short = if MERGE {
            literals_length + match_length <= 16
        } else {
            literals_length <= SHORT_LITERALS && match_length <= SHORT_MATCH
        };
        if !is_short {
            rarely();
            bit_count += u32::from(for_match.extra_bits) + u32::from(for_literals.extra_bits);
            if bit_count + MAX_STATE_BITS > 64 {
                break;
            }
            word = word.rotate_left(for_match.extra_bits.into());
            match_length += for_match.extra(word);
            word = word.rotate_left(for_literals.extra_bits.into());
            literals_length += for_literals.extra(word);
        }
        let mut next_offsets = offsets;
        let offset = next_offsets.resolve(offset_value, literals_length);
        let sequence = Sequence { literals_length, match_length, offset };

        // 2. Execute. Lengths are below 2^18, so no sum overflows.
        let length = literals_length + match_length;
        let history = output.bytes_before(copier.to);
        if is_short && offset >= if MERGE { length } else { match_length } && offset <= history {
            // SAFETY: the invariant gives the room. A match is never empty, so the offset is not 0.
            unsafe { if MERGE { copier.merged(sequence) } else { copier.short(sequence) } }
        } else {
            rarely();
            let later = left - 1;
            if length + later * SHORT + OVERSHOOT > output.bytes_from(copier.to)
                || literals_length + later * SHORT_LITERALS + OVERSHOOT
                    > source.bytes_from(copier.from)
                || offset.wrapping_sub(1) >= history + literals_length
            {
                break;
            }
            // SAFETY: those were its three conditions, with room to keep the invariant.
            unsafe { copier.any(sequence) };
        }
        copier.to = copier.to.wrapping_add(length);
        copier.from = copier.from.wrapping_add(literals_length);
        offsets = next_offsets;

        // 3. Move on to the next states. Done sooner, this would take registers from the copies.
        word = word.rotate_left(ENTRY_SHIFT);
        // SAFETY: all three entries came from `tables`.
        unsafe {
            for_literals = tables.next(for_literals, &mut word, &mut bit_count);
            for_match = tables.next(for_match, &mut word, &mut bit_count);
            for_offset = tables.next(for_offset, &mut word, &mut bit_count);
        }
        words.advance(bit_count);
        left -= 1;
    }

    stream.bits.catch_up(words);
    stream.states =
        [tables.state_of(for_literals), tables.state_of(for_offset), tables.state_of(for_match)];
    stream.count -= batch - left;
    *literals = &literals[source.bytes_before(copier.from)..];
    out.len = output.bytes_before(copier.to);
    out.offsets = offsets;
}

/// Tells the compiler to lay the calling branch out of the loop's way.
#[cold]
#[inline(always)]
fn rarely() {}
