//! The literals section of a block.
//! <https://www.rfc-editor.org/rfc/rfc8878#section-3.1.1.3.1>
//!
//! Its header is a little-endian number. From the lowest bit up, it has two bits for the type, one
//! or two for the *size format*, the count of literals, and for Huffman codes their size in bytes.

use super::huffman::read_table;
use super::{UNDECODABLE, read_number, require};
use crate::buffer::{Buffer, Cursor};
use crate::error::Result;
use crate::kernel::zstd::{
    Bitstream, HuffmanTable, LITERALS_PADDING, QUARTER, Quarters, decode_four_streams,
};

const RAW: u8 = 0;
const RLE: u8 = 1;
/// Huffman codes, after their table. The fourth type, *treeless*, uses the previous table.
const COMPRESSED: u8 = 2;

pub struct LiteralsDecoder {
    table: HuffmanTable,
    has_table: bool,
    quarters: Quarters,
    buffer: Buffer,
}

impl Default for LiteralsDecoder {
    fn default() -> Self {
        Self {
            table: HuffmanTable { index_bits: 0, rows: [0; HuffmanTable::CAPACITY] },
            has_table: false,
            quarters: [[0; QUARTER]; 4],
            buffer: Buffer::default(),
        }
    }
}

impl LiteralsDecoder {
    pub fn forget_table(&mut self) {
        self.has_table = false;
    }

    /// Returns the literals, followed by [`LITERALS_PADDING`] bytes of no meaning.
    #[inline(never)]
    pub fn decode(&mut self, input: &mut Cursor, max_count: usize) -> Result<&[u8]> {
        let header = Header::read(input)?;
        require(header.count <= max_count)?;
        self.buffer.clear();
        let padded = self.buffer.grow(header.count + LITERALS_PADDING)?;
        let literals = &mut padded[..header.count];
        let stored = input.take(header.stored_size)?;
        match header.kind {
            RAW => literals.copy_from_slice(stored),
            RLE => literals.fill(stored[0]),
            kind => {
                let stored = &mut Cursor::new(stored, 0);
                if kind == COMPRESSED {
                    read_table(stored, &mut self.table)?;
                    self.has_table = true;
                }
                require(self.has_table)?;
                if header.has_four_streams {
                    four_streams(&self.table, stored, &mut self.quarters, literals)?;
                } else {
                    let stream = Bitstream::new(stored.rest()).ok_or(UNDECODABLE)?;
                    finish_stream(&self.table, stream, literals)?;
                }
            }
        }
        Ok(padded)
    }
}

struct Header {
    kind: u8,
    count: usize,
    stored_size: usize,
    has_four_streams: bool,
}

impl Header {
    fn read(input: &mut Cursor) -> Result<Self> {
        let first = *input.rest().first().ok_or(UNDECODABLE)?;
        let (kind, size_format) = (first & 3, usize::from(first >> 2 & 3));
        if let RAW | RLE = kind {
            // The header of one byte gives the size format's second bit to the count.
            let (byte_count, shift) = [(1, 3), (2, 4), (1, 3), (3, 4)][size_format];
            let count = read_number(input, byte_count)? as usize >> shift;
            let stored_size = if kind == RAW { count } else { 1 };
            return Ok(Self { kind, count, stored_size, has_four_streams: false });
        }
        let (byte_count, width) = [(3, 10), (3, 10), (4, 14), (5, 18)][size_format];
        let sizes = read_number(input, byte_count)? >> 4;
        let (count, stored_size) = (sizes as usize & ((1 << width) - 1), (sizes >> width) as usize);
        Ok(Self { kind, count, stored_size, has_four_streams: size_format != 0 })
    }
}

/// A *jump table* gives the sizes of the first three streams. Each of those holds a quarter of the
/// literals, rounded up.
fn four_streams(
    table: &HuffmanTable,
    input: &mut Cursor,
    quarters: &mut Quarters,
    literals: &mut [u8],
) -> Result<()> {
    let jump_table = &mut Cursor::new(input.take(6)?, 0);
    let mut streams = [Bitstream::default(); 4];
    for (index, stream) in streams.iter_mut().enumerate() {
        let size =
            if index < 3 { read_number(jump_table, 2)? as usize } else { input.rest().len() };
        *stream = Bitstream::new(input.take(size)?).ok_or(UNDECODABLE)?;
    }

    require(literals.len() >= 6)?;
    let quarter = literals.len().div_ceil(4);
    let last_quarter = literals.len() - 3 * quarter;
    let mut done = 0;
    while let count @ 1.. = decode_four_streams(table, &mut streams, last_quarter - done, quarters)
    {
        for (index, decoded) in quarters.iter().enumerate() {
            literals[index * quarter + done..][..count].copy_from_slice(&decoded[..count]);
        }
        done += count;
    }
    for (index, &stream) in streams.iter().enumerate() {
        let end = literals.len().min((index + 1) * quarter);
        finish_stream(table, stream, &mut literals[index * quarter + done..end])?;
    }
    Ok(())
}

/// Fills `literals` a code at a time, which must use up the stream.
#[inline(never)]
fn finish_stream(table: &HuffmanTable, mut stream: Bitstream, literals: &mut [u8]) -> Result<()> {
    for literal in literals {
        let [length, symbol] = table.rows[stream.peek(table.index_bits)].to_le_bytes();
        *literal = symbol;
        stream.skip(length.into());
    }
    require(stream.has_left(0))
}
