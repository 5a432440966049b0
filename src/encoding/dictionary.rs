//! RLE_DICTIONARY: a dictionary page of PLAIN entries, and data pages of indices into it.

use super::{HybridDecoder, plain};
use crate::buffer::{Layout, Values};
use crate::error::{Result, ensure};
use crate::format::{Encoding, PhysicalType};
use crate::kernel::{self, gather::gather_fixed};

/// If no entry is longer, reserving the longest for every value is cheaper than summing lengths.
const SHORT_ENTRY: usize = 64;

/// A column chunk's dictionary, decoded once.
pub struct Dictionary {
    entries: Values,
    longest: usize,
    /// Whether all entries have the same length.
    is_uniform: bool,
}

impl Dictionary {
    pub fn new(layout: Layout) -> Self {
        Self { entries: Values::new(layout), longest: 0, is_uniform: false }
    }

    pub fn load(
        &mut self,
        physical: PhysicalType,
        encoding: Encoding,
        bytes: &[u8],
        count: usize,
    ) -> Result<()> {
        ensure!(
            encoding == Encoding::PLAIN || encoding == Encoding::PLAIN_DICTIONARY,
            "A dictionary page is not in the PLAIN encoding."
        );
        self.entries.clear();
        plain::read(physical, bytes, &mut 0, count, &mut self.entries)?;
        let offsets = self.entries.offsets();
        let lengths = offsets.iter().zip(offsets.iter().skip(1)).map(|(start, end)| end - start);
        self.longest = lengths.max().unwrap_or(0) as usize;
        self.is_uniform = self.longest.checked_mul(count) == Some(self.entries.data().len());
        Ok(())
    }

    pub fn entries(&self) -> &Values {
        &self.entries
    }

    /// The length of the longest string, or zero for a fixed width.
    pub fn longest(&self) -> usize {
        self.longest
    }

    /// As [`HybridDecoder::read_words`], with every index checked.
    #[inline]
    pub fn read_indices(
        &self,
        runs: &mut HybridDecoder,
        bytes: &[u8],
        out: &mut [u32],
        count: usize,
    ) -> Result<()> {
        let largest = runs.read_words(bytes, out, count)?;
        ensure!(
            (largest as usize) < self.entries.len(),
            "A dictionary index is past the last entry."
        );
        Ok(())
    }

    /// Appends the entries of checked indices.
    pub fn gather(&self, indices: &[u32], out: &mut Values) -> Result<()> {
        let (offsets, entries) = (self.entries.offsets(), self.entries.data());
        if let Layout::Fixed(width) = out.layout() {
            gather_fixed(entries, width, indices, out.grow(indices.len())?);
            return Ok(());
        }
        let room = if self.is_uniform || self.longest <= SHORT_ENTRY {
            indices.len().saturating_mul(self.longest)
        } else {
            let length = |index: usize| (offsets[index + 1] - offsets[index]) as usize;
            indices.iter().fold(0usize, |sum, &index| sum.saturating_add(length(index as usize)))
        };
        let sink = out.sink(indices.len(), room)?;
        if self.is_uniform {
            kernel::gather_uniform(self.longest, entries.padded(), indices, sink);
        } else {
            kernel::gather_strings(offsets, entries.padded(), indices, sink);
        }
        out.commit(indices.len());
        Ok(())
    }
}
