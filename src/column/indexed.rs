//! Reads a column as an Arrow dictionary, even where its pages have fallen back to PLAIN.

use crate::buffer::{Bitmap, Layout, Values};
use crate::encoding::{Dictionary, ValueDecoder, ValueSource};
use crate::error::Result;
use bytemuck::cast_slice_mut;

pub const INDICES: Layout = Layout::Fixed(size_of::<u32>());

/// Values kept as dictionary indices.
///
/// They index the chunk's dictionary until a page without one comes. From then on they index
/// entries of their own, to which that page's values are appended as they are, without hashing.
pub struct Indexed {
    pub indices: Values,
    own: Values,
    /// Whether `own` starts with the chunk's entries, so that the chunk's indices still hold.
    includes_chunk: bool,
}

impl Indexed {
    pub fn new(layout: Layout) -> Self {
        Self { indices: Values::new(INDICES), own: Values::new(layout), includes_chunk: false }
    }

    pub fn has_own_entries(&self) -> bool {
        !self.own.is_empty()
    }

    pub fn own_entries(&self) -> &Values {
        &self.own
    }

    pub fn entries<'a>(&'a self, chunk: &'a Dictionary) -> &'a Values {
        if self.own.is_empty() { chunk.entries() } else { &self.own }
    }

    /// Replaces the indices, and drops the own entries if no index is left to refer to them.
    pub fn keep_only(&mut self, indices: Option<Values>) {
        match indices {
            Some(indices) => self.indices = indices,
            None => self.indices.clear(),
        }
        if self.indices.is_empty() {
            self.own.clear();
            self.includes_chunk = false;
        }
    }

    /// As [`ValueDecoder::read`]. Returns the number of the first entry that the page itself gave.
    pub fn read(
        &mut self,
        decoder: &mut ValueDecoder,
        source: ValueSource,
        count: usize,
        keep: Option<&Bitmap>,
    ) -> Result<usize> {
        if let ValueDecoder::Dictionary(runs) = decoder
            && (self.own.is_empty() || self.includes_chunk)
        {
            let out = cast_slice_mut(self.indices.grow(count)?);
            source.dictionary.read_indices(runs, source.bytes, out, count)?;
            if let Some(keep) = keep {
                self.indices.retain_last(keep);
            }
            return Ok(self.own.len());
        }
        if self.own.is_empty() && !self.indices.is_empty() {
            self.own.extend(source.dictionary.entries(), 0)?;
            self.includes_chunk = true;
        }
        let first = self.own.len();
        decoder.read(source, count, keep, &mut self.own)?;
        let out = cast_slice_mut::<u8, u32>(self.indices.grow(self.own.len() - first)?);
        for (slot, index) in out.iter_mut().zip(first as u32..) {
            *slot = index;
        }
        Ok(first)
    }
}
