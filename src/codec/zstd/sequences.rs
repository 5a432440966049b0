//! The sequences section of a block.
//! <https://www.rfc-editor.org/rfc/rfc8878#section-3.1.1.3.2>
//!
//! It has the number of sequences, a byte of *modes*, an FSE table for each of a sequence's three
//! fields, and one bitstream. The tables' symbols are the codes of `kernel::zstd::codes`.
//!
//! ```text
//! once             first states    literals length, offset, match length
//! each sequence    extra bits      offset, match length, literals length
//! all but the last next states     literals length, match length, offset
//! ```

use super::execution::execute_one;
use super::fse::FseTable;
use super::{UNDECODABLE, read_number, require};
use crate::buffer::{Buffer, Cursor};
use crate::error::Result;
use crate::kernel::zstd::Field::{self, LiteralsLength, MatchLength, Offset};
use crate::kernel::zstd::{
    BITSTREAM_PADDING, Bitstream, Code, LITERALS_PADDING, Output, RepeatOffsets, Sequence,
    SequenceStream, SequenceTables, run_sequences,
};

// Where a table comes from. The fourth mode, *repeat*, keeps the previous one.
const PREDEFINED: u8 = 0;
const RLE: u8 = 1;
const COMPRESSED: u8 = 2;

#[derive(Default)]
pub struct SequencesDecoder {
    /// By [`Field`].
    tables: [FseTable; 3],
    /// The same, as the kernel wants them.
    kernel_tables: SequenceTables,
    has_tables: bool,
    /// The bitstream, after its padding.
    padded: Buffer,
}

impl SequencesDecoder {
    pub fn forget_tables(&mut self) {
        self.has_tables = false;
    }

    /// Takes `literals` with their padding, and returns those that are left over without it.
    #[inline(never)]
    pub fn execute<'a>(
        &mut self,
        input: &mut Cursor,
        mut literals: &'a [u8],
        out: &mut Output,
    ) -> Result<&'a [u8]> {
        let count = match usize::from(input.byte()?) {
            count @ ..128 => count,
            255 => read_number(input, 2)? as usize + 0x7f00,
            high => (high - 128) << 8 | usize::from(input.byte()?),
        };
        if count == 0 {
            require(input.rest().is_empty())?;
        } else {
            self.read_tables(input)?;
            require(!input.rest().is_empty())?;
            self.padded.clear();
            self.padded.grow::<u8>(BITSTREAM_PADDING)?;
            self.padded.extend(input.rest())?;
            let bits = Bitstream::new(&self.padded).ok_or(UNDECODABLE)?;
            let stream = &mut SequenceStream { bits, states: [0; 3], count };
            for (state, table) in stream.states.iter_mut().zip(&self.tables) {
                *state = table.first_state(&mut stream.bits);
            }
            let run = if self.has_short_matches() {
                run_sequences::<true>
            } else {
                run_sequences::<false>
            };
            // The kernel goes as far as it safely can, and the sequence that stopped it is ours.
            while stream.count > 0 {
                run(&self.kernel_tables, stream, &mut literals, out);
                let sequence = self.decode_one(stream, &mut out.offsets);
                execute_one(sequence, &mut literals, out)?;
            }
            require(stream.bits.has_left(BITSTREAM_PADDING))?;
        }
        // Only now does it show whether the sequences took more literals than there were.
        let left_over = literals.len().checked_sub(LITERALS_PADDING).ok_or(UNDECODABLE)?;
        Ok(&literals[..left_over])
    }

    fn read_tables(&mut self, input: &mut Cursor) -> Result<()> {
        let modes = input.byte()?;
        // Two bits for each field from the top down, and two reserved ones.
        require(modes & 3 == 0)?;
        for (field, table) in Field::ALL.into_iter().zip(&mut self.tables) {
            let code_count = field.codes().len();
            match modes >> (6 - 2 * field as u8) & 3 {
                PREDEFINED => {
                    let (accuracy_log, probabilities) = predefined(field);
                    table.set(accuracy_log, probabilities);
                }
                RLE => {
                    let symbol = input.byte()?;
                    require(usize::from(symbol) < code_count)?;
                    table.set_rle(symbol);
                }
                COMPRESSED => table.read(input, field.max_accuracy_log(), code_count)?,
                _ => {
                    require(self.has_tables)?;
                    continue;
                }
            }
            self.kernel_tables.set(field, table.states());
        }
        self.has_tables = true;
        Ok(())
    }

    /// Whether fewer than one match in 16 is longer than 9 bytes, as in a column of numbers. The
    /// table tells, since a code's share of the states is its share of the sequences.
    fn has_short_matches(&self) -> bool {
        const LENGTH_9: u8 = 6;
        let states = self.tables[MatchLength as usize].states();
        states.iter().filter(|state| state.symbol > LENGTH_9).count() * 16 < states.len()
    }

    fn decode_one(&self, stream: &mut SequenceStream, offsets: &mut RepeatOffsets) -> Sequence {
        let mut values = [0; 3];
        for field in [Offset, MatchLength, LiteralsLength] {
            let index = field as usize;
            let symbol = self.tables[index].symbol(stream.states[index]);
            let Code { baseline, extra_bits } = field.codes()[usize::from(symbol)];
            values[index] = baseline as usize + stream.bits.read(extra_bits.into());
        }
        stream.count -= 1;
        if stream.count > 0 {
            for field in [LiteralsLength, MatchLength, Offset] {
                let state = &mut stream.states[field as usize];
                *state = self.tables[field as usize].next_state(*state, &mut stream.bits);
            }
        }
        let [literals_length, offset_value, match_length] = values;
        let offset = offsets.resolve(offset_value, literals_length);
        Sequence { literals_length, match_length, offset }
    }
}

/// The accuracy log and the probabilities.
/// <https://www.rfc-editor.org/rfc/rfc8878#section-3.1.1.3.2.2>
#[rustfmt::skip]
fn predefined(field: Field) -> (u32, &'static [i16]) {
    match field {
        LiteralsLength => (6, &[
            4, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1, 1, 1,
            2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 2, 1, 1, 1, 1, 1,
            -1, -1, -1, -1,
        ]),
        Offset => (5, &[
            1, 1, 1, 1, 1, 1, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1,
            1, 1, 1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1,
        ]),
        MatchLength => (6, &[
            1, 4, 3, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1,
            1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
            1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1,
            -1, -1, -1, -1, -1,
        ]),
    }
}
