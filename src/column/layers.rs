//! Turns levels into the validity and offsets of each Arrow array from a top-level field down to
//! one leaf. Leaves under one list or struct each build that layer for themselves.

use super::level_block::{LevelBlock, Mask, Stretch, combine, first_levels};
use crate::buffer::{Bitmap, Buffer, Validity};
use crate::error::{Result, ensure};
use crate::kernel::{
    self,
    bits::{extract, rank, set_bits},
};
use crate::schema::{Field, Kind};
use alloc::vec::Vec;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// A struct or the leaf.
    Single,
    List,
    FixedSizeList(usize),
}

pub struct Layer {
    shape: Shape,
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

    /// The leaf's slots under a row that is null, or one if there are none.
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
    pub fn push(&mut self, block: &LevelBlock, stretch: &Stretch, wanted: &Mask) -> Result<()> {
        let range = &stretch.levels;
        let words = range.len().div_ceil(64);
        let mut slots = combine(&stretch.row_starts, wanted, |starts, wanted| starts & wanted);
        let mut lists = 0;
        for depth in 0..self.0.len() {
            let next_child = self.0.get(depth + 1).map_or(0, |child| child.validity.len());
            let layer = &mut self.0[depth];
            let defined = block.definition.at_least(layer.defined_at, range);
            layer.push_validity(&slots[..words], &defined)?;
            if layer.shape != Shape::Single {
                lists += 1;
                let filled = block.definition.at_least(layer.defined_at + 1, range);
                layer.check_continuity(
                    &block.repetition.at_least(lists, range),
                    &filled,
                    range.len(),
                )?;
                let deeper = block.repetition.at_least(lists + 1, range);
                let elements = combine(&filled, &deeper, |filled, deeper| filled & !deeper);
                let children = combine(&elements, wanted, |elements, wanted| elements & wanted);
                layer.push_offsets(&slots[..words], &children, next_child as u32)?;
                slots = children;
            }
        }
        Ok(())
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
    pub fn close(&mut self, most_slots: usize) -> Result<()> {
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
                Shape::FixedSizeList(size) => real_slots = layer.real_elements(size, most_slots)?,
            }
        }
        Ok(())
    }
}

impl Layer {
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

    /// A level that goes on with a list, and the level before it, must both be elements of it.
    fn check_continuity(&mut self, continues: &Mask, filled: &Mask, len: usize) -> Result<()> {
        let (mut carry, mut broken) = (u64::from(self.is_open), 0);
        for ((continues, &filled), levels) in continues.iter().zip(filled).zip(first_levels(len)) {
            broken |= continues & levels & !(filled & (filled << 1 | carry));
            carry = filled >> 63;
        }
        ensure!(
            broken == 0,
            "A repetition level goes on with a list that is null, empty or not begun."
        );
        self.is_open = filled[(len - 1) / 64] >> ((len - 1) % 64) & 1 == 1;
        Ok(())
    }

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

    fn insert_nulls(&mut self, real_slots: &Bitmap) -> Result<()> {
        if self.shape != Shape::Single {
            let lists = self.validity.len();
            self.offsets.grow::<u32>(real_slots.len() - lists)?;
            kernel::spread_offsets(self.offsets.typed_mut(), real_slots.words(), lists);
        }
        self.validity.spread(real_slots)
    }

    /// Which slots of the next layer belong to lists that are not null. `None` if all do.
    fn real_elements(&self, size: usize, most_slots: usize) -> Result<Option<Bitmap>> {
        let has_nulls = self.validity.null_count() > 0;
        if has_nulls && self.validity.len().saturating_mul(size) > most_slots {
            return Err(crate::limits::BATCH_TOO_LARGE);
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
