//! Makes what a reader has decoded into the buffers of a batch, and of its dictionary.

use super::decoded::{Held, Remainder};
use super::indexed::INDICES;
use super::merge::MergedDictionary;
use super::{ChunkCursor, ColumnReader, Content, Converter, Decoded, Layer};
use crate::buffer::Values;
use crate::error::{Result, corrupt, fault};
use crate::geometry::GeoArrowArrays;
use crate::limits::{Limits, batch_too_large};
use crate::schema::{DataType, Field, Kind, Leaf};
use alloc::vec::Vec;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DictionaryMode {
    /// The column is not a dictionary.
    None,
    /// A dictionary batch precedes each batch whose dictionary differs from the last.
    Replace,
    /// One dictionary follows the last batch. Without `keeps_unused` it has only the entries that
    /// its rows use, unless it is ordered.
    Merge { seed: u64, keeps_unused: bool },
}

/// An output column: its reader, and the state that lasts from batch to batch.
pub struct Column {
    /// Its index among the schema's leaves.
    pub index: usize,
    pub reader: ColumnReader,
    converter: Converter,
    remainder: Option<Remainder>,
    held: Option<Held>,
    merged: Option<MergedDictionary>,
    /// The `dictionary_number` of the chunk dictionary that was last sent or merged.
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
        let field = path[path.len() - 1];
        let (is_ordered, replaces) = match field.kind {
            Kind::Leaf { is_ordered, replaces_invalid_utf8, .. } => {
                (is_ordered, replaces_invalid_utf8)
            }
            _ => (false, false),
        };
        let not_text = match (&leaf.data_type, data_type) {
            (DataType::Utf8, _) => Some(corrupt!(
                "A string is not valid UTF-8 (invalidUtf8: 'replace' reads such bytes as U+FFFD)."
            )),
            (DataType::Binary, DataType::Utf8) => Some(fault!(
                OutOfRange,
                "A binary value is not valid UTF-8. Read without binaryAsString, or with invalidUtf8: 'replace'."
            )),
            _ => None,
        };
        let replaces = replaces && not_text.is_some();
        let not_text = not_text.filter(|_| !replaces);
        let is_indexed = mode != DictionaryMode::None;
        let slot_layout = if is_indexed { INDICES } else { data_type.layout() };
        let decoded = Decoded::new(path, leaf.layout, is_indexed, slot_layout.slot_bytes());
        Self {
            index,
            reader: ColumnReader::new(ChunkCursor::new(leaf.clone(), not_text), decoded),
            converter: Converter::new(leaf, data_type, replaces).for_geometry(field.geometry),
            remainder: None,
            held: None,
            merged: match mode {
                // An entry that a later batch is the first to use could not take its place in the order.
                DictionaryMode::Merge { seed, keeps_unused } => Some(MergedDictionary::new(
                    leaf.layout,
                    seed,
                    keeps_unused || is_ordered,
                    replaces,
                )),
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
    pub fn cut_batch(&mut self, rows: usize) -> Result<()> {
        self.reader.decoded.split_off(rows).map(|remainder| self.remainder = remainder)
    }

    /// Cuts a batch, and makes it ready to leave.
    #[inline(never)]
    pub fn close_batch(&mut self, rows: usize, limits: &Limits) -> Result<()> {
        self.cut_batch(rows)?;
        self.update_dictionary(limits)?;
        self.convert_batch(limits)
    }

    /// Cuts a batch, and keeps it for [`Self::gather_batch`]. A dictionary must be merged.
    pub fn hold_batch(&mut self, rows: usize, limits: &Limits) -> Result<()> {
        self.cut_batch(rows)?;
        self.update_dictionary(limits)?;
        self.reader.decoded.hold(&mut self.held)?;
        self.drop_batch();
        Ok(())
    }

    pub fn held_bytes(&self) -> usize {
        self.held.as_ref().map_or(0, |held| held.bytes)
    }

    /// Makes a batch of some held rows, ready to leave.
    pub fn gather_batch(&mut self, rows: &[u32], limits: &Limits) -> Result<()> {
        self.held.as_ref().map_or(Ok(()), |held| self.reader.decoded.gather(held, rows))?;
        self.convert_batch(limits)
    }

    fn convert_batch(&mut self, limits: &Limits) -> Result<()> {
        let decoded = &mut self.reader.decoded;
        decoded.layers.close(decoded.slot_bytes, limits.output_bytes)?;
        let validity = decoded.layers.leaf().bits();
        match &mut decoded.content {
            Content::Values(values) => {
                self.converter.convert(values)?;
                validity.map_or(Ok(()), |validity| self.converter.spread(values, validity))
            }
            Content::Indexed(indexed) => {
                validity.map_or(Ok(()), |validity| indexed.indices.spread(validity))
            }
        }
    }

    /// Notes whether the batch has another dictionary than the last, or merges it.
    fn update_dictionary(&mut self, limits: &Limits) -> Result<()> {
        let Content::Indexed(indexed) = &mut self.reader.decoded.content else { return Ok(()) };
        let dictionary =
            (!indexed.has_own_entries()).then_some(self.reader.chunk.dictionary_number);
        let is_new = dictionary.is_none() || dictionary != self.current_dictionary;
        self.current_dictionary = dictionary;
        let Some(merged) = &mut self.merged else {
            self.has_new_dictionary |= is_new;
            return Ok(());
        };
        // Taken out, since the entries may be borrowed from beside them.
        let mut indices = core::mem::replace(&mut indexed.indices, Values::new(INDICES));
        let entries = indexed.entries(&self.reader.chunk.dictionary);
        merged.merge(entries, is_new, bytemuck::cast_slice_mut(indices.data_mut()))?;
        indexed.indices = indices;
        let bytes = merged.entries().byte_size();
        if bytes > limits.output_bytes {
            Err(batch_too_large(bytes as u64, limits.output_bytes))
        } else {
            Ok(())
        }
    }

    pub fn drop_batch(&mut self) {
        self.reader.decoded.restart(self.remainder.take());
    }

    pub fn layer(&self, depth: usize) -> &Layer {
        &self.reader.decoded.layers.all()[depth]
    }

    /// The arrays that take the place of the leaf, if that lies at this depth.
    pub fn geoarrow_at(&self, depth: usize) -> Option<&GeoArrowArrays> {
        self.converter.geoarrow().filter(|_| depth + 1 == self.reader.decoded.layers.all().len())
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

fn entries<'a>(reader: &'a ColumnReader, merged: Option<&'a MergedDictionary>) -> &'a Values {
    match (merged, &reader.decoded.content) {
        (Some(merged), _) => merged.entries(),
        (None, Content::Indexed(indexed)) => indexed.entries(&reader.chunk.dictionary),
        (None, Content::Values(values)) => values,
    }
}
