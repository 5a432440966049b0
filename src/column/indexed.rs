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

    /// Whether the values are just its own entries, in their order.
    pub fn is_identity(&self) -> bool {
        !self.includes_chunk && !self.own.is_empty() && self.own.len() == self.indices.len()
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
        self.push_own(source.dictionary, |own| decoder.read(source, count, keep, own))
    }

    /// Appends the values that some of the indices of `from` name. Both are of one column chunk.
    pub fn append(&mut self, from: &Self, indices: &[u32], chunk: &Dictionary) -> Result<()> {
        let has_chunk = |it: &Self| it.own.is_empty() || it.includes_chunk;
        let chunk_entries = if has_chunk(from) { chunk.entries().len() } else { 0 };
        let is_of_chunk = |index: u32| (index as usize) < chunk_entries;
        let is_uniform = from.own.is_empty() || chunk_entries == 0;
        for run in indices.chunk_by(|&a, &b| is_uniform || is_of_chunk(a) == is_of_chunk(b)) {
            if is_of_chunk(run[0]) && has_chunk(self) {
                self.indices.grow(run.len())?.copy_from_slice(bytemuck::cast_slice(run));
            } else {
                self.push_own(chunk, |own| own.gather(from.entries(chunk), run))?;
            }
        }
        Ok(())
    }

    /// Adds the values that `push` appends as entries, and returns the number of the first.
    fn push_own(
        &mut self,
        chunk: &Dictionary,
        push: impl FnOnce(&mut Values) -> Result<()>,
    ) -> Result<usize> {
        if self.own.is_empty() && !self.indices.is_empty() {
            self.own.extend(chunk.entries(), 0)?;
            self.includes_chunk = true;
        }
        let first = self.own.len();
        push(&mut self.own)?;
        let out = cast_slice_mut::<u8, u32>(self.indices.grow(self.own.len() - first)?);
        for (slot, index) in out.iter_mut().zip(first as u32..) {
            *slot = index;
        }
        Ok(first)
    }
}
