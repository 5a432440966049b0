//! Turns levels into the validity and offsets of each Arrow array from a top-level field down to
//! one leaf. Each of those arrays is a *layer*. Leaves under one list or struct each build that
//! layer for themselves.
//! <https://parquet.apache.org/docs/file-format/nestedencoding/>
//!
//! Take a nullable list of nullable integers, with the rows `[1, null]`, `null`, `[]` and `[2]`.
//! Each comparison of the levels gives a mask:
//!
//! ```text
//! repetition                      0 1 0 0 0
//! definition                      3 2 0 1 3
//!
//! list slots    repetition = 0    1 0 1 1 1
//! not null      definition >= 1   1 1 0 1 1    at the list slots: validity 1 0 1 1
//! leaf slots    definition >= 2   1 1 0 0 1    before each list slot: offsets 0 2 2 2, and 3
//! not null      definition >= 3   1 0 0 0 1    at the leaf slots: validity 1 0 1
//! ```
//!
//! So one layer's elements are the next layer's slots. A struct passes its slots on unchanged.

use super::indexed::INDICES;
use super::level_block::{LevelBlock, LevelSlice, Mask, combine, first_levels};
use crate::buffer::{Bitmap, Buffer, Validity, Values};
use crate::error::{Result, ensure};
use crate::kernel::{
    self,
    bits::{extract, rank, set_bits},
};
use crate::limits::batch_too_large;
use crate::schema::{Field, Kind};
use alloc::vec::Vec;
use core::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// A struct or the leaf.
    Single,
    List,
    FixedSizeList(usize),
}

pub struct Layer {
    shape: Shape,
    /// The definition level from which a slot is not null. One more, and a list is not empty.
    defined_at: u8,
    pub validity: Validity,
    /// Where each list starts in the next layer. [`Layers::close`] adds the end of the last.
    pub offsets: Buffer,
    /// Whether the last level read was an element of this list, so that another may follow.
    is_open: bool,
}

pub struct Layers(Vec<Layer>);

impl Layers {
    pub fn new(path: &[&Field]) -> Self {
        let layer = |field: &&Field| Layer {
            shape: match field.kind {
                Kind::Leaf { .. } | Kind::Struct => Shape::Single,
                Kind::List | Kind::Map { .. } => Shape::List,
                Kind::FixedSizeList(size) => Shape::FixedSizeList(size),
            },
            defined_at: field.defined_at,
            validity: Validity::default(),
            offsets: Buffer::default(),
            is_open: false,
        };
        Self(path.iter().map(layer).collect())
    }

    pub fn all(&self) -> &[Layer] {
        &self.0
    }

    pub fn rows(&self) -> usize {
        self.0[0].validity.len()
    }

    pub fn leaf(&self) -> &Validity {
        &self.0[self.0.len() - 1].validity
    }

    /// The leaf's slots, with those that [`Self::close`] will add under null fixed-size lists.
    pub fn closed_slots(&self) -> usize {
        let added = self.0.iter().fold(0usize, |added, layer| match layer.shape {
            Shape::Single => added,
            Shape::List => 0,
            Shape::FixedSizeList(size) => {
                added.saturating_add(layer.validity.null_count()).saturating_mul(size)
            }
        });
        added.saturating_add(self.leaf().len())
    }

    /// How many leaf slots a null row takes, which fixed-size lists multiply. At least one.
    pub fn null_row_slots(&self) -> usize {
        let mut slots = 1usize;
        for layer in &self.0 {
            match layer.shape {
                Shape::Single => {}
                Shape::List => return 1,
                Shape::FixedSizeList(size) => slots = slots.saturating_mul(size),
            }
        }
        slots.max(1)
    }

    /// The one validity of a column that is not nested.
    pub fn flat(&mut self) -> Option<&mut Validity> {
        match self.0.as_mut_slice() {
            [only] => Some(&mut only.validity),
            _ => None,
        }
    }

    pub fn byte_size(&self) -> usize {
        self.0.iter().map(|layer| layer.offsets.len() + layer.validity.len() / 8).sum()
    }

    pub fn clear(&mut self) {
        for layer in &mut self.0 {
            layer.validity.clear();
            layer.offsets.clear();
        }
    }

    /// Says whether the next level may go on with a list, when the level before it was not read.
    pub fn set_open(&mut self, is_open: bool) {
        self.0.iter_mut().for_each(|layer| layer.is_open = is_open);
    }

    /// Appends the slots of the `wanted` levels.
    #[inline(never)]
    pub fn push(&mut self, block: &LevelBlock, slice: &LevelSlice, wanted: &Mask) -> Result<()> {
        let range = &slice.levels;
        let words = range.len().div_ceil(64);
        let mut slots = combine(&slice.row_starts, wanted, |starts, wanted| starts & wanted);
        let mut lists = 0;
        for depth in 0..self.0.len() {
            let next_child = self.0.get(depth + 1).map_or(0, |child| child.validity.len());
            let layer = &mut self.0[depth];
            let defined = block.definition.at_least(layer.defined_at, range);
            layer.push_validity(&slots[..words], &defined)?;
            if layer.shape != Shape::Single {
                lists += 1;
                let non_empty = block.definition.at_least(layer.defined_at + 1, range);
                layer.check_continuity(
                    &block.repetition.at_least(lists, range),
                    &non_empty,
                    range.len(),
                )?;
                // A level that repeats a deeper list lies within an element, and starts none.
                let deeper = block.repetition.at_least(lists + 1, range);
                let elements =
                    combine(&non_empty, &deeper, |non_empty, deeper| non_empty & !deeper);
                let children = combine(&elements, wanted, |elements, wanted| elements & wanted);
                layer.push_offsets(&slots[..words], &children, next_child as u32)?;
                slots = children;
            }
        }
        Ok(())
    }

    /// Keeps the rows whose bit is set. Returns a bit for each value, set if that is kept.
    pub fn retain(&mut self, rows: &Bitmap) -> Result<Bitmap> {
        let (mut slots, mut values) = (rows.slice(0..rows.len())?, None);
        for depth in 0..self.0.len() {
            let children = self.0.get(depth + 1).map(|child| child.validity.len());
            let layer = &mut self.0[depth];
            if let (None, Some(valid)) = (children, layer.validity.bits()) {
                values = Some(slots.extract(valid)?);
            }
            layer.validity.retain(&slots)?;
            if layer.shape != Shape::Single {
                slots = layer.retain_lists(&slots, children.unwrap_or(0))?;
            }
        }
        Ok(values.unwrap_or(slots))
    }

    /// Appends some rows of layers of the same shape, and returns how many values they have.
    pub fn append(&mut self, source: &Self, rows: Range<usize>) -> Result<usize> {
        let (mut slots, values_before) = (rows, self.leaf().valid_count());
        for (depth, from) in source.0.iter().enumerate() {
            let next_child = self.0.get(depth + 1).map_or(0, |child| child.validity.len());
            let layer = &mut self.0[depth];
            layer.validity.push_range(&from.validity, slots.clone())?;
            if layer.shape != Shape::Single {
                let elements =
                    source.first_child(depth, slots.start)..source.first_child(depth, slots.end);
                let starts = &from.offsets.typed::<u32>()[slots];
                for (to, start) in layer.offsets.grow::<u32>(starts.len())?.iter_mut().zip(starts) {
                    *to = start - elements.start as u32 + next_child as u32;
                }
                slots = elements;
            }
        }
        Ok(self.leaf().valid_count() - values_before)
    }

    /// Fills empty layers with rows of others of the same shape, in any order. Returns the slots of their values.
    pub fn gather(&mut self, source: &Self, rows: &[u32]) -> Result<Values> {
        let mut slots = Values::new(INDICES);
        slots.grow(rows.len())?.copy_from_slice(bytemuck::cast_slice(rows));
        for (depth, (layer, from)) in self.0.iter_mut().zip(&source.0).enumerate() {
            layer.validity.gather(&from.validity, slots.data().typed())?;
            if layer.shape != Shape::Single {
                let mut children = Values::new(INDICES);
                let starts = layer.offsets.grow::<u32>(slots.len())?;
                for (start, &slot) in starts.iter_mut().zip(slots.data().typed::<u32>()) {
                    *start = children.len() as u32;
                    let first = source.first_child(depth, slot as usize);
                    let added =
                        children.grow(source.first_child(depth, slot as usize + 1) - first)?;
                    for (child, slot) in
                        bytemuck::cast_slice_mut::<u8, u32>(added).iter_mut().zip(first as u32..)
                    {
                        *child = slot;
                    }
                }
                slots = children;
            }
        }
        if let Some(valid) = self.leaf().bits() {
            slots.retain_last(valid);
        }
        Ok(slots)
    }

    /// Where a list starts in the next layer. The slot after the last gives the end of that layer.
    pub fn first_child(&self, depth: usize, slot: usize) -> usize {
        let start = self.0[depth].offsets.typed::<u32>().get(slot);
        start.map_or(self.0[depth + 1].validity.len(), |&start| start as usize)
    }

    /// Keeps the first `rows` rows. Returns the rest, and how many values the kept rows have.
    pub fn split_off(&mut self, rows: usize) -> Result<(Self, usize)> {
        let mut rest = Vec::new();
        let mut slots = rows;
        for layer in &mut self.0 {
            let kept = slots.min(layer.validity.len());
            let (validity, mut offsets) = (layer.validity.split_off(kept)?, Buffer::default());
            if layer.shape != Shape::Single {
                offsets.extend(&layer.offsets[kept * size_of::<u32>()..])?;
                layer.offsets.set_len(kept * size_of::<u32>());
                let starts = offsets.typed_mut::<u32>();
                // With no list left over, the cut comes after all of the next layer.
                slots = starts.first().map_or(usize::MAX, |&first| first as usize);
                starts.iter_mut().for_each(|start| *start -= slots as u32);
            }
            rest.push(Layer { validity, offsets, ..*layer });
        }
        Ok((Self(rest), self.leaf().valid_count()))
    }

    /// Completes the layers as Arrow arrays. Nothing may be pushed until they are cleared.
    pub fn close(&mut self, slot_bytes: usize, max_bytes: usize) -> Result<()> {
        // Null fixed-size lists have no elements in Parquet, and a full set of them in Arrow.
        let mut real_slots: Option<Bitmap> = None;
        for depth in 0..self.0.len() {
            let children = self.0.get(depth + 1).map_or(0, |child| child.validity.len());
            let layer = &mut self.0[depth];
            if layer.shape != Shape::Single {
                layer.offsets.grow::<u32>(1)?[0] = children as u32;
            }
            if let Some(mask) = &real_slots {
                layer.insert_nulls(mask)?;
            }
            match layer.shape {
                Shape::Single => {}
                Shape::List => real_slots = None,
                Shape::FixedSizeList(size) => {
                    real_slots = layer.real_elements(size, slot_bytes, max_bytes)?
                }
            }
        }
        Ok(())
    }
}

impl Layer {
    /// Keeps the offsets of the lists whose bit is set, and returns a bit for each of `children`.
    fn retain_lists(&mut self, keep: &Bitmap, children: usize) -> Result<Bitmap> {
        let (starts, mut elements) = (self.offsets.typed_mut::<u32>(), Bitmap::default());
        let (mut kept, mut next_child) = (0, 0);
        for slot in 0..starts.len() {
            let len = starts.get(slot + 1).map_or(children as u32, |&end| end) - starts[slot];
            let is_kept = keep.word_at(slot) & 1 == 1;
            elements.push_run(is_kept, len as usize)?;
            if is_kept {
                starts[kept] = next_child;
                (kept, next_child) = (kept + 1, next_child + len);
            }
        }
        self.offsets.set_len(kept * size_of::<u32>());
        Ok(elements)
    }

    fn push_validity(&mut self, slots: &[u64], defined: &Mask) -> Result<()> {
        let count = |word: &u64| word.count_ones() as usize;
        if slots.iter().zip(defined).fold(0, |nulls, (slots, defined)| nulls | slots & !defined)
            == 0
        {
            return self.validity.push_run(true, slots.iter().map(count).sum());
        }
        let mut words = slots.iter().zip(defined);
        words.try_for_each(|(slots, &defined)| {
            self.validity.push_word(extract(defined, *slots), count(slots))
        })
    }

    /// A level that continues a list must be an element of it, and so must the level before: a
    /// null or empty list cannot be continued.
    fn check_continuity(&mut self, continues: &Mask, non_empty: &Mask, len: usize) -> Result<()> {
        let (mut carry, mut broken) = (u64::from(self.is_open), 0);
        for ((continues, &non_empty), levels) in
            continues.iter().zip(non_empty).zip(first_levels(len))
        {
            broken |= continues & levels & !(non_empty & (non_empty << 1 | carry));
            carry = non_empty >> 63;
        }
        ensure!(
            broken == 0,
            "A repetition level goes on with a list that is null, empty or not begun."
        );
        self.is_open = non_empty[(len - 1) / 64] >> ((len - 1) % 64) & 1 == 1;
        Ok(())
    }

    /// A list's offset is the number of children before its first level.
    fn push_offsets(&mut self, slots: &[u64], children: &Mask, mut next_child: u32) -> Result<()> {
        let count = slots.iter().map(|word| word.count_ones() as usize).sum();
        let mut starts = self.offsets.grow::<u32>(count)?.iter_mut();
        for (&slots, &children) in slots.iter().zip(children) {
            for (level, start) in set_bits(slots).zip(&mut starts) {
                *start = next_child + rank(children, level);
            }
            next_child += children.count_ones();
        }
        Ok(())
    }

    /// Moves the slots to the set bits of `real_slots`, with nulls between.
    fn insert_nulls(&mut self, real_slots: &Bitmap) -> Result<()> {
        if self.shape != Shape::Single {
            let lists = self.validity.len();
            self.offsets.grow::<u32>(real_slots.len() - lists)?;
            kernel::spread_offsets(self.offsets.typed_mut(), real_slots.words(), lists);
        }
        self.validity.spread(real_slots)
    }

    /// Which slots of the next layer belong to lists that are not null. `None` if all do.
    fn real_elements(
        &self,
        size: usize,
        slot_bytes: usize,
        max_bytes: usize,
    ) -> Result<Option<Bitmap>> {
        let has_nulls = self.validity.null_count() > 0;
        let bytes = (self.validity.len() as u64 * size as u64).saturating_mul(slot_bytes as u64);
        if has_nulls && bytes > max_bytes as u64 {
            return Err(batch_too_large(bytes, max_bytes));
        }
        let mut mask = Bitmap::default();
        for (slot, pair) in self.offsets.typed::<u32>().windows(2).enumerate() {
            let is_valid = self.validity.is_valid(slot);
            let fits = !is_valid || (pair[1] - pair[0]) as usize == size;
            ensure!(
                fits,
                "A list does not have the fixed size that the stored Arrow schema gives."
            );
            if has_nulls {
                mask.push_run(is_valid, size)?;
            }
        }
        Ok(has_nulls.then_some(mask))
    }
}
