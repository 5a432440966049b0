//! A column's decoded rows, before they are converted and cut into a batch.

use super::indexed::Indexed;
use super::layers::Layers;
use crate::buffer::{Bitmap, Layout, Values};
use crate::encoding::Dictionary;
use crate::error::Result;
use crate::schema::Field;
use core::ops::Range;

/// The leaf's values that are not null, back to back.
pub enum Content {
    Values(Values),
    /// For a column that is read as a dictionary.
    Indexed(Indexed),
}

/// The rows that a reader has decoded: their structure, and their values densely.
pub struct Decoded {
    pub layers: Layers,
    pub content: Content,
    /// What a slot of the leaf will take in the output, beside the bytes of a string.
    pub slot_bytes: usize,
}

/// Rows that were decoded beyond the batch, because a later column ran into its byte budget.
pub struct Remainder(Layers, Values);

/// Rows that wait to be put in another order. Their values are spread, so a slot finds its own.
pub struct Held {
    layers: Layers,
    values: Values,
    /// About what they will take in the output.
    pub bytes: usize,
}

impl Decoded {
    pub fn new(path: &[&Field], layout: Layout, is_indexed: bool, slot_bytes: usize) -> Self {
        let content = if is_indexed {
            Content::Indexed(Indexed::new(layout))
        } else {
            Content::Values(Values::new(layout))
        };
        Self { layers: Layers::new(path), content, slot_bytes }
    }

    pub fn rows(&self) -> usize {
        self.layers.rows()
    }

    /// The values, but for those that only index the chunk's dictionary.
    pub fn own_values(&self) -> &Values {
        match &self.content {
            Content::Values(values) => values,
            Content::Indexed(indexed) => indexed.own_entries(),
        }
    }

    /// The values or the indices.
    fn dense_mut(&mut self) -> &mut Values {
        match &mut self.content {
            Content::Values(values) | Content::Indexed(Indexed { indices: values, .. }) => values,
        }
    }

    /// About what these rows will take in the output.
    pub fn byte_size(&self) -> usize {
        let beyond_slots = match &self.content {
            Content::Values(values) if values.layout() == Layout::Variable => values.data().len(),
            // A long fixed-length value counts at its stored size: it may be output as a string,
            // whose slot is only an offset, and until then it takes that much memory here.
            Content::Values(values) if values.layout().slot_bytes() > 32.max(self.slot_bytes) => {
                values.data().len()
            }
            Content::Values(_) => 0,
            Content::Indexed(indexed) => indexed.own_entries().byte_size(),
        };
        let slots = self.layers.closed_slots().saturating_mul(self.slot_bytes);
        slots.saturating_add(beyond_slots).saturating_add(self.layers.byte_size())
    }

    /// Keeps the rows whose bit is set.
    pub fn retain(&mut self, rows: &Bitmap) -> Result<()> {
        let values = self.layers.retain(rows)?;
        self.dense_mut().retain_last(&values);
        Ok(())
    }

    /// Appends some rows of the same column, whose values start at number `first_value` and are
    /// indexed. Returns how many values they have.
    pub fn append(
        &mut self,
        source: &Self,
        rows: Range<usize>,
        first_value: usize,
        chunk: &Dictionary,
    ) -> Result<usize> {
        let count = self.layers.append(&source.layers, rows)?;
        if let Content::Indexed(from) = &source.content {
            let indices = &from.indices.data().typed()[first_value..][..count];
            match &mut self.content {
                Content::Indexed(indexed) => indexed.append(from, indices, chunk)?,
                Content::Values(values) if from.has_own_entries() => {
                    values.gather(from.own_entries(), indices)?
                }
                Content::Values(values) => chunk.gather(indices, values)?,
            }
        }
        Ok(count)
    }

    /// Adds these rows to those that are held, and leaves them of no further use.
    pub fn hold(&mut self, held: &mut Option<Held>) -> Result<()> {
        let (rows, bytes) = (self.rows(), self.byte_size());
        let (Content::Values(values) | Content::Indexed(Indexed { indices: values, .. })) =
            &mut self.content;
        let held = match held {
            Some(held) => held,
            None => {
                let (layers, values) =
                    (self.layers.split_off(rows)?.0, Values::new(values.layout()));
                held.insert(Held { layers, values, bytes: 0 })
            }
        };
        self.layers.leaf().bits().map_or(Ok(()), |valid| values.spread(valid))?;
        held.layers.append(&self.layers, 0..rows)?;
        held.bytes = held.bytes.saturating_add(bytes);
        held.values.extend(values, 0)
    }

    /// Takes some held rows, where there are none.
    pub fn gather(&mut self, held: &Held, rows: &[u32]) -> Result<()> {
        let slots = self.layers.gather(&held.layers, rows)?;
        self.dense_mut().gather(&held.values, slots.data().typed())
    }

    /// Keeps the first `rows` rows, and returns any others.
    pub fn split_off(&mut self, rows: usize) -> Result<Option<Remainder>> {
        if rows == self.rows() {
            return Ok(None);
        }
        let (layers, values) = self.layers.split_off(rows)?;
        Ok(Some(Remainder(layers, self.dense_mut().split_off(values)?)))
    }

    /// Drops these rows, and starts the next batch with the remainder.
    pub fn restart(&mut self, remainder: Option<Remainder>) {
        self.layers.clear();
        let dense = remainder.map(|Remainder(layers, dense)| {
            self.layers = layers;
            dense
        });
        match (&mut self.content, dense) {
            (Content::Indexed(indexed), indices) => indexed.keep_only(indices),
            (Content::Values(values), Some(rest)) => *values = rest,
            (Content::Values(values), None) => values.clear(),
        }
    }
}
