//! A frame's blocks. <https://www.rfc-editor.org/rfc/rfc8878#section-3.1.1.2>
//!
//! A compressed block can use what those before it in the frame have left: their content, the
//! repeat offsets, the Huffman table and the three FSE tables.

use super::execution::{append, grow};
use super::frame::{Block, Frame};
use super::literals::LiteralsDecoder;
use super::require;
use super::sequences::SequencesDecoder;
use crate::buffer::Cursor;
use crate::error::Result;
use crate::kernel::zstd::{Output, RepeatOffsets};

#[derive(Default)]
pub struct BlockDecoder {
    literals: LiteralsDecoder,
    sequences: SequencesDecoder,
}

impl BlockDecoder {
    /// Returns the size of the frame's content. The rest of `bytes` may be overwritten too.
    pub fn decode(&mut self, frame: &Frame, bytes: &mut [u8]) -> Result<usize> {
        self.literals.forget_table();
        self.sequences.forget_tables();
        let out = &mut Output { bytes, len: 0, offsets: RepeatOffsets::AT_FRAME_START };
        let mut blocks = frame.blocks;
        loop {
            let start = out.len;
            let (block, is_last) = Block::read(&mut blocks)?;
            match block {
                Block::Raw(bytes) => append(out, bytes)?,
                Block::Rle { byte, count } => grow(out, count)?.fill(byte),
                Block::Compressed(bytes) => {
                    require(bytes.len() <= frame.max_block_bytes)?;
                    let input = &mut Cursor::new(bytes, 0);
                    let literals = self.literals.decode(input, frame.max_block_bytes)?;
                    let rest = self.sequences.execute(input, literals, out)?;
                    append(out, rest)?;
                }
            }
            require(out.len - start <= frame.max_block_bytes)?;
            if is_last {
                return Ok(out.len);
            }
        }
    }
}
