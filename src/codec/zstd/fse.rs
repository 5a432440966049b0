//! Finite State Entropy, the code of sequences and of Huffman weights.
//! <https://www.rfc-editor.org/rfc/rfc8878#section-4.1>
//!
//! A table has `2^accuracy_log` *states*, and a symbol's *probability* is how many of them it owns.
//! A decoder yields its state's symbol, and then reads a few bits to choose the next state. Between
//! them, the states of one symbol lead to every state exactly once. So a likely symbol, which has
//! many, needs few bits, and perhaps none. For a symbol with 3 states in a table of 32:
//!
//! ```text
//! its state    rank    bits    leads to
//! first        3       4       16 to 31
//! second       4       3        0 to  7
//! third        5       3        8 to 15
//! ```
//!
//! Ranks count up from the probability. Shifting one left until it reaches the table's size gives
//! the number of bits, and the excess over that size is the lowest state that it leads to.

use super::require;
use crate::buffer::Cursor;
use crate::error::Result;
use crate::kernel::zstd::{Bitstream, MAX_STATES, State};

/// The probability "less than one". Such a symbol gets one state, at the table's end.
const RARE: i16 = -1;
/// No caller allows more.
const MAX_SYMBOLS: usize = 128;

pub struct FseTable {
    accuracy_log: u32,
    states: [State; MAX_STATES],
}

impl Default for FseTable {
    fn default() -> Self {
        Self { accuracy_log: 0, states: [State::default(); MAX_STATES] }
    }
}

impl FseTable {
    pub fn states(&self) -> &[State] {
        &self.states[..1 << self.accuracy_log]
    }

    pub fn first_state(&self, bits: &mut Bitstream) -> usize {
        bits.read(self.accuracy_log)
    }

    pub fn symbol(&self, state: usize) -> u8 {
        self.states[state].symbol
    }

    pub fn next_state(&self, state: usize, bits: &mut Bitstream) -> usize {
        let State { baseline, bit_count, .. } = self.states[state];
        usize::from(baseline) + bits.read(bit_count.into())
    }

    /// A table that always yields `symbol`, and reads no bits.
    pub fn set_rle(&mut self, symbol: u8) {
        self.accuracy_log = 0;
        self.states[0] = State { symbol, bit_count: 0, baseline: 0 };
    }

    /// Reads a description: the accuracy log, and then probabilities until all states are owned.
    /// <https://www.rfc-editor.org/rfc/rfc8878#section-4.1.1>
    #[inline(never)]
    pub fn read(&mut self, input: &mut Cursor, max_log: u32, max_symbols: usize) -> Result<()> {
        let mut bits = ForwardBits { bytes: input.rest(), position: 0 };
        let accuracy_log = bits.read(4) + 5;
        require(accuracy_log <= max_log)?;

        let mut probabilities = [0; MAX_SYMBOLS];
        let mut symbol = 0;
        let mut unowned = 1 << accuracy_log;
        while unowned > 0 {
            require(symbol < max_symbols)?;
            // It is stored plus one, to make room for RARE.
            let probability = bits.read_at_most(unowned + 1) as i16 - 1;
            probabilities[symbol] = probability;
            symbol += 1;
            unowned -= u32::from(probability.unsigned_abs());
            // After a zero, two bits count further zeros, and 3 means that two more bits follow.
            let mut has_zeros = probability == 0;
            while has_zeros {
                let zeros = bits.read(2);
                symbol += zeros as usize;
                has_zeros = zeros == 3;
            }
        }
        input.take(bits.position.div_ceil(8))?;
        self.set(accuracy_log, &probabilities[..symbol]);
        Ok(())
    }

    /// The `probabilities` add up to the number of states, which is at least 32.
    #[inline(never)]
    pub fn set(&mut self, accuracy_log: u32, probabilities: &[i16]) {
        self.accuracy_log = accuracy_log;
        let size = 1 << accuracy_log;
        let states = &mut self.states[..size];

        let mut ranks = [0; MAX_SYMBOLS];
        let mut first_rare = size;
        for (symbol, &probability) in probabilities.iter().enumerate() {
            ranks[symbol] = probability.unsigned_abs();
            if probability == RARE {
                first_rare -= 1;
                states[first_rare].symbol = symbol as u8;
            }
        }

        // The other symbols are scattered. The step is odd, so it visits each state once.
        let step = size / 2 + size / 8 + 3;
        let mut position = 0;
        for (symbol, &probability) in probabilities.iter().enumerate() {
            for _ in 0..probability {
                states[position].symbol = symbol as u8;
                position = (position + step) & (size - 1);
                while position >= first_rare {
                    position = (position + step) & (size - 1);
                }
            }
        }

        for state in states {
            let rank = &mut ranks[usize::from(state.symbol) % MAX_SYMBOLS];
            let bit_count = u32::from(*rank).leading_zeros() + accuracy_log - 31;
            state.bit_count = bit_count as u8;
            state.baseline = (*rank << bit_count) - size as u16;
            *rank += 1;
        }
    }
}

/// Unlike a [`Bitstream`], a description is read from its first byte and lowest bit. Zeros stand in
/// for bits beyond its end.
struct ForwardBits<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl ForwardBits<'_> {
    /// At most 9 bits.
    #[inline(never)]
    fn read(&mut self, count: u32) -> u32 {
        let byte = |index| self.bytes.get(self.position / 8 + index).map_or(0, |&b| u32::from(b));
        let bits = (byte(0) | byte(1) << 8) >> (self.position % 8);
        self.position += count as usize;
        bits & ((1 << count) - 1)
    }

    /// A number from 0 to `max`. If its bits could say more than `max`, the spare patterns let as
    /// many small numbers go without their top bit. Up to 5, two patterns are spare: 0 and 1 take
    /// two bits, 2 and 3 are `010` and `011`, and 4 and 5 are `110` and `111`.
    fn read_at_most(&mut self, max: u32) -> u32 {
        let low_bits = max.ilog2();
        let spare = (2 << low_bits) - 1 - max;
        let low = self.read(low_bits);
        if low < spare || self.read(1) == 0 { low } else { (1 << low_bits) + low - spare }
    }
}
