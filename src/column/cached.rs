use super::{ColumnReader, Content, Decoded, Request};
use crate::buffer::Layout;
use crate::encoding::{BLOCK, Dictionary};
use crate::error::Result;
use alloc::rc::Rc;

/// Rows that a filter has decoded and kept, so that the output need not decode them again.
pub struct CachedRows {
    decoded: Decoded,
    /// The chunk's, which the values index.
    dictionary: Option<Rc<Dictionary>>,
    /// How many rows and values have been read out.
    row: usize,
    value: usize,
}

impl CachedRows {
    /// `decoded` is empty, and indexed.
    pub fn new(decoded: Decoded) -> Self {
        Self { decoded, dictionary: None, row: 0, value: 0 }
    }

    pub fn byte_size(&self) -> usize {
        self.decoded.byte_size()
    }

    /// Adds the first `rows` rows that a reader holds.
    pub fn push(&mut self, reader: &ColumnReader, rows: usize) -> Result<()> {
        let chunk = &reader.chunk;
        self.dictionary = chunk.has_dictionary.then(|| chunk.dictionary.clone());
        self.decoded.append(&reader.decoded, 0..rows, 0, &chunk.dictionary).map(|_| ())
    }

    /// As [`ColumnReader::read`], with these rows in place of the reader's pages.
    pub fn read(&mut self, reader: &mut ColumnReader, request: &Request) -> Result<()> {
        if let Some(dictionary) = &self.dictionary {
            reader.chunk.share_dictionary(dictionary)?;
        }
        let longest = match (&reader.decoded.content, reader.chunk.leaf.layout) {
            (Content::Indexed(_), _) => 0,
            (_, Layout::Variable) => reader.chunk.dictionary.longest(),
            (_, Layout::Fixed(width)) => width,
        };
        let slots_per_row = self.decoded.layers.closed_slots().div_ceil(self.decoded.rows());
        let row_bytes = longest.max(reader.decoded.slot_bytes).saturating_mul(slots_per_row.max(1));
        loop {
            let (rows, size) = (reader.decoded.rows(), reader.decoded.byte_size());
            if rows >= request.rows || size >= request.bytes && rows > 0 {
                return Ok(());
            }
            let fitting = request.bytes.saturating_sub(size) / row_bytes;
            let count = (request.rows - rows).min(fitting.clamp(1, BLOCK));
            let rows = self.row..self.row + count;
            let first = reader.decoded.own_values().len();
            self.value +=
                reader.decoded.append(&self.decoded, rows, self.value, &reader.chunk.dictionary)?;
            // A filter compares bytes, and has not checked them as text.
            if !self.decoded.own_values().is_empty() {
                reader.chunk.check_text(reader.decoded.own_values(), first)?;
            }
            self.row += count;
        }
    }
}
