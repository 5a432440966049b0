//! The description of a Huffman code, and the table that decodes it.
//! <https://www.rfc-editor.org/rfc/rfc8878#section-4.2.1>
//!
//! The description gives each byte value a *weight*. A symbol of weight `w` owns `2^(w-1)` rows of
//! a table, and one of weight 0 owns none. Rows are dealt out by rising weight, and then by symbol.
//! The more rows a symbol has, the fewer bits tell them from the others, and those are its code.
//!
//! ```text
//! symbol    0     1     2     3     4
//! weight    2     1     0     3     1
//!
//! row       000   001   010   011   100   101   110   111
//! symbol    1     4     0     0     3     3     3     3
//! code      000   001   01          1
//! ```
//!
//! The last weight is left out: it is the one that brings the rows up to a power of two.

use super::fse::FseTable;
use super::{UNDECODABLE, require};
use crate::buffer::Cursor;
use crate::error::Result;
use crate::kernel::zstd::{Bitstream, HuffmanTable};

const MAX_WEIGHT: usize = HuffmanTable::MAX_BITS as usize;

#[inline(never)]
pub fn read_table(input: &mut Cursor, table: &mut HuffmanTable) -> Result<()> {
    let mut weights = [0; 256];
    let stated = match usize::from(input.byte()?) {
        size @ ..128 => compressed_weights(input.take(size)?, &mut weights)?,
        header => direct_weights(input, &mut weights[..header - 127])?,
    };

    let mut rows = 0u32;
    for &weight in &weights[..stated] {
        require(usize::from(weight) <= MAX_WEIGHT)?;
        rows += 1 << weight >> 1;
    }
    let longest_code = rows.checked_ilog2().ok_or(UNDECODABLE)? + 1;
    let missing_rows = (1u32 << longest_code) - rows;
    require(longest_code <= HuffmanTable::MAX_BITS && missing_rows.is_power_of_two())?;
    weights[stated] = missing_rows.ilog2() as u8 + 1;

    // The longest code is that of weight 1, so it must exist.
    let weights = &weights[..=stated];
    require(weights.contains(&1))?;
    fill_table(weights, longest_code, table);
    Ok(())
}

/// Four bits each, the high ones of a byte first. Returns their number.
fn direct_weights(input: &mut Cursor, weights: &mut [u8]) -> Result<usize> {
    let bytes = input.take(weights.len().div_ceil(2))?;
    for (index, weight) in weights.iter_mut().enumerate() {
        *weight = bytes[index / 2] >> (4 - index % 2 * 4) & 15;
    }
    Ok(weights.len())
}

/// An FSE table, and a bitstream in which two states take turns. Returns the number of weights.
fn compressed_weights(bytes: &[u8], weights: &mut [u8; 256]) -> Result<usize> {
    let input = &mut Cursor::new(bytes, 0);
    let mut table = FseTable::default();
    // A table may list symbols that are too large for weights, so long as none is decoded. libzstd
    // has room for 92 if the accuracy log, in the first four bits, is the least, and else for 12.
    let max_symbols = if bytes.first().is_some_and(|first| first & 15 == 0) { 92 } else { 12 };
    table.read(input, 6, max_symbols)?;

    let bits = &mut Bitstream::new(input.rest()).ok_or(UNDECODABLE)?;
    let (mut state, mut other) = (table.first_state(bits), table.first_state(bits));
    require(!bits.is_overrun())?;
    // Their number is not stored. They end when a state lacks the bits to go on.
    for index in 0..254 {
        weights[index] = table.symbol(state);
        (state, other) = (other, table.next_state(state, bits));
        if bits.is_overrun() {
            weights[index + 1] = table.symbol(state);
            return Ok(index + 2);
        }
    }
    Err(UNDECODABLE)
}

/// A table for short codes is stretched to the usual size, so that the kernel's shift is constant.
fn fill_table(weights: &[u8], longest_code: u32, table: &mut HuffmanTable) {
    table.index_bits = longest_code.max(HuffmanTable::USUAL_BITS);

    // A counting sort by weight.
    let mut starts = [0; MAX_WEIGHT + 2];
    for &weight in weights {
        starts[usize::from(weight) + 1] += 1;
    }
    for weight in 1..=MAX_WEIGHT {
        starts[weight] += starts[weight - 1];
    }
    let unused = starts[1];
    let mut sorted = [0; 256];
    for (symbol, &weight) in weights.iter().enumerate() {
        let start = &mut starts[usize::from(weight)];
        sorted[*start] = symbol as u8;
        *start += 1;
    }

    let mut row = 0;
    for &symbol in &sorted[unused..weights.len()] {
        let length = longest_code as u8 + 1 - weights[usize::from(symbol)];
        let end = row + (1 << table.index_bits >> length);
        // A fill of any length would be a call in wasm. The next symbol overwrites the excess.
        while row < end {
            table.rows[row..row + 8].copy_from_slice(&[u16::from_le_bytes([length, symbol]); 8]);
            row += 8;
        }
        row = end;
    }
}
