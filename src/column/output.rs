//! Makes what a reader has decoded into the buffers of a batch, and of its dictionary.

use super::decoded::Surplus;
use super::indexed::INDICES;
use super::merge::Merged;
use super::{ChunkCursor, ColumnReader, Content, Converter, Decoded, Layer};
use crate::buffer::Values;
use crate::error::{Result, corrupt, fault};
use crate::limits::{Limits, batch_too_large};
use crate::schema::{DataType, Field, Leaf};
use alloc::vec::Vec;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DictionaryMode {
    /// The column is not a dictionary.
    None,
    /// A batch brings a dictionary whenever that has changed.
    Replace,
    /// One dictionary follows the last batch.
    Merge { seed: u64 },
}

pub struct Column {
    /// Among the schema's leaves.
    pub index: usize,
    pub reader: ColumnReader,
    converter: Converter,
    surplus: Option<Surplus>,
    merged: Option<Merged>,
    /// The reader's number for the chunk dictionary that was last sent or merged.
    current_dictionary: Option<usize>,
    has_new_dictionary: bool,
}

impl Column {
    /// `path` leads from a top-level output field down to the leaf, whose type is `data_type`.
    pub fn new(
        index: usize,
        leaf: &Leaf,
        path: &[&Field],
        data_type: &DataType,
        mode: DictionaryMode,
    ) -> Self {
        let not_text = match (&leaf.data_type, data_type) {
            (DataType::Utf8, _) => Some(corrupt!("A string is not valid UTF-8.")),
            (DataType::Binary, DataType::Utf8) => Some(fault!(
                OutOfRange,
                "A binary value is not valid UTF-8. Read without binaryAsString."
            )),
            _ => None,
        };
        let is_indexed = mode != DictionaryMode::None;
        let slot_layout = if is_indexed { INDICES } else { data_type.layout() };
        let decoded = Decoded::new(path, leaf.layout, is_indexed, slot_layout.slot_bytes());
        Self {
            index,
            reader: ColumnReader::new(ChunkCursor::new(leaf.clone(), not_text), decoded),
            converter: Converter::new(leaf, data_type),
            surplus: None,
            merged: match mode {
                DictionaryMode::Merge { seed } => Some(Merged::new(leaf.layout, seed)),
                _ => None,
            },
            current_dictionary: None,
            has_new_dictionary: false,
        }
    }

    pub fn is_dictionary(&self) -> bool {
        matches!(self.reader.decoded.content, Content::Indexed(_))
    }

    /// Makes the first `rows` decoded rows the batch. They stay until [`Self::drop_batch`].
    #[inline(never)]
    pub fn close_batch(&mut self, rows: usize, limits: &Limits) -> Result<()> {
        self.surplus = self.reader.decoded.split_off(rows)?;
        self.update_dictionary(limits)?;
        let decoded = &mut self.reader.decoded;
        decoded.layers.close(limits.output_bytes / decoded.slot_bytes)?;
        let validity = decoded.layers.leaf().bits();
        match &mut decoded.content {
            Content::Values(values) => {
                self.converter.convert(values)?;
                validity.map_or(Ok(()), |validity| self.converter.spread(values, validity))
            }
            Content::Indexed(indexed) => {
                if let Some(merged) = &self.merged {
                    merged.remap(bytemuck::cast_slice_mut(indexed.indices.data_mut()));
                }
                validity.map_or(Ok(()), |validity| indexed.indices.spread(validity))
            }
        }
    }

    fn update_dictionary(&mut self, limits: &Limits) -> Result<()> {
        let Content::Indexed(indexed) = &self.reader.decoded.content else { return Ok(()) };
        let dictionary =
            (!indexed.has_own_entries()).then_some(self.reader.chunk.dictionary_number);
        if dictionary.is_some() && dictionary == self.current_dictionary {
            return Ok(());
        }
        self.current_dictionary = dictionary;
        let Some(merged) = &mut self.merged else {
            self.has_new_dictionary = true;
            return Ok(());
        };
        merged.add(indexed.entries(&self.reader.chunk.dictionary))?;
        let bytes = merged.entries().byte_size();
        if bytes > limits.output_bytes {
            Err(batch_too_large(bytes as u64, limits.output_bytes))
        } else {
            Ok(())
        }
    }

    pub fn drop_batch(&mut self) {
        self.reader.decoded.restart(self.surplus.take());
    }

    pub fn layer(&self, depth: usize) -> &Layer {
        &self.reader.decoded.layers.all()[depth]
    }

    /// Adds the leaf's buffers after its validity.
    pub fn push_buffers<'a>(&'a self, buffers: &mut Vec<&'a [u8]>) {
        match &self.reader.decoded.content {
            Content::Values(values) => self.converter.push_buffers(values, buffers),
            Content::Indexed(indexed) => buffers.push(indexed.indices.data()),
        }
    }

    /// There are no more batches, so the merged dictionary is complete.
    pub fn release_merged(&mut self) {
        self.has_new_dictionary = self.merged.is_some();
    }

    /// Whether a dictionary must go out now. If so, it is ready for [`Self::push_dictionary`].
    pub fn close_dictionary(&mut self) -> Result<bool> {
        if !core::mem::take(&mut self.has_new_dictionary) {
            return Ok(false);
        }
        self.converter.convert(entries(&self.reader, self.merged.as_ref()))?;
        Ok(true)
    }

    /// Adds the dictionary's buffers after its validity, and returns its length.
    pub fn push_dictionary<'a>(&'a self, buffers: &mut Vec<&'a [u8]>) -> usize {
        let entries = entries(&self.reader, self.merged.as_ref());
        self.converter.push_buffers(entries, buffers);
        entries.len()
    }
}

fn entries<'a>(reader: &'a ColumnReader, merged: Option<&'a Merged>) -> &'a Values {
    match (merged, &reader.decoded.content) {
        (Some(merged), _) => merged.entries(),
        (None, Content::Indexed(indexed)) => indexed.entries(&reader.chunk.dictionary),
        (None, Content::Values(values)) => values,
    }
}
