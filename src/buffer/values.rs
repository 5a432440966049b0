use super::{Bitmap, Buffer};
use crate::error::Result;
use crate::kernel::{self, StringSink, bits::set_bits};
use bytemuck::cast_slice_mut;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Each value has this many bytes, one or more.
    Fixed(usize),
    /// Each value has bytes of its own length, found through offsets.
    Variable,
}

impl Layout {
    /// The bytes that a slot takes even when it is null.
    pub fn slot_bytes(self) -> usize {
        match self {
            Self::Fixed(width) => width,
            Self::Variable => size_of::<u32>(),
        }
    }
}

/// Values back to back, laid out as Arrow wants them.
pub struct Values {
    layout: Layout,
    len: usize,
    data: Buffer,
    /// `len + 1` of them, from zero, in the variable layout.
    offsets: Buffer,
}

impl Values {
    pub fn new(layout: Layout) -> Self {
        let offsets = match layout {
            Layout::Fixed(_) => Buffer::default(),
            Layout::Variable => Buffer::zeroed::<4>(),
        };
        Self { layout, len: 0, data: Buffer::default(), offsets }
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn data(&self) -> &Buffer {
        &self.data
    }

    pub fn data_mut(&mut self) -> &mut [u8] {
        &mut self.data
    }

    pub fn offsets(&self) -> &[u32] {
        self.offsets.typed()
    }

    pub fn byte_size(&self) -> usize {
        self.data.len() + self.offsets.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[u8] {
        &self.data[self.start_of(index)..self.start_of(index + 1)]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len).map(|index| self.get(index))
    }

    #[inline]
    fn start_of(&self, index: usize) -> usize {
        match self.layout {
            Layout::Fixed(width) => index * width,
            Layout::Variable => self.offsets()[index] as usize,
        }
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }

    fn truncate(&mut self, len: usize) {
        self.len = len;
        if self.layout == Layout::Variable {
            self.offsets.set_len((len + 1) * size_of::<u32>());
        }
        self.data.set_len(self.start_of(len));
    }

    /// Adds `count` values of the fixed layout, and returns their bytes for the caller to set.
    #[inline]
    pub fn grow(&mut self, count: usize) -> Result<&mut [u8]> {
        let bytes = self.data.grow(count.saturating_mul(self.layout.slot_bytes()))?;
        self.len += count;
        Ok(bytes)
    }

    /// Room for `count` values of the variable layout and `bytes` bytes, to [`Self::commit`].
    #[inline]
    pub fn sink(&mut self, count: usize, bytes: usize) -> Result<StringSink<'_>> {
        let base = self.data.len() as u32;
        let ends = self.offsets.room(count.saturating_mul(size_of::<u32>()))?;
        Ok(StringSink {
            base,
            ends: &mut cast_slice_mut(ends)[..count],
            data: self.data.room(bytes)?,
        })
    }

    /// Adds the first `count` values that were written to the last sink.
    #[inline]
    pub fn commit(&mut self, count: usize) {
        self.truncate(self.len + count);
    }

    pub fn push(&mut self, value: &[u8]) -> Result<()> {
        self.data.extend(value)?;
        if self.layout == Layout::Variable {
            self.offsets.grow::<u32>(1)?[0] = self.data.len() as u32;
        }
        self.len += 1;
        Ok(())
    }

    /// Appends the values of `other`, which has the same layout, from `first` on.
    pub fn extend(&mut self, other: &Self, first: usize) -> Result<()> {
        let (base, start) = (self.data.len() as u32, other.start_of(first));
        self.data.extend(&other.data[start..])?;
        if let Some(ends) = other.offsets().get(first + 1..) {
            for (to, from) in self.offsets.grow::<u32>(ends.len())?.iter_mut().zip(ends) {
                *to = base + (from - start as u32);
            }
        }
        self.len += other.len - first;
        Ok(())
    }

    /// Appends the values of `other` that `indices` name.
    pub fn gather(&mut self, other: &Self, indices: &[u32]) -> Result<()> {
        if let Layout::Fixed(width) = self.layout {
            kernel::gather::gather_fixed(&other.data, width, indices, self.grow(indices.len())?);
            return Ok(());
        }
        let offsets = other.offsets();
        let length = |index: usize| (offsets[index + 1] - offsets[index]) as usize;
        let bytes =
            indices.iter().fold(0usize, |sum, &index| sum.saturating_add(length(index as usize)));
        kernel::gather_strings(
            offsets,
            other.data.padded(),
            indices,
            self.sink(indices.len(), bytes)?,
        );
        self.commit(indices.len());
        Ok(())
    }

    /// Keeps the first `len` values, and returns the rest.
    pub fn split_off(&mut self, len: usize) -> Result<Self> {
        let mut rest = Self::new(self.layout);
        rest.extend(self, len)?;
        self.truncate(len);
        Ok(rest)
    }

    /// Of the last `keep.len()` values, keeps those whose bit is set.
    pub fn retain_last(&mut self, keep: &Bitmap) {
        let first = self.len - keep.len();
        let len = match self.layout {
            Layout::Fixed(width) => {
                first + kernel::compact(&mut self.data[first * width..], width, keep.words())
            }
            Layout::Variable => self.retain_strings(first, keep),
        };
        self.truncate(len);
    }

    fn retain_strings(&mut self, first: usize, keep: &Bitmap) -> usize {
        let offsets = self.offsets.typed_mut::<u32>();
        let mut len = first;
        for (index, &word) in keep.words().iter().enumerate() {
            for value in set_bits(word).map(|bit| first + index * 64 + bit) {
                let (start, end) = (offsets[value], offsets[value + 1]);
                self.data.copy_within(start as usize..end as usize, offsets[len] as usize);
                offsets[len + 1] = offsets[len] + (end - start);
                len += 1;
            }
        }
        len
    }

    /// Moves the values apart to the set bits of `validity`. Null slots are zero or empty.
    pub fn spread(&mut self, validity: &Bitmap) -> Result<()> {
        let (dense, nulls) = (self.len, validity.len() - self.len);
        match self.layout {
            Layout::Fixed(width) => {
                self.grow(nulls)?;
                kernel::spread(&mut self.data, width, validity.words(), dense);
            }
            Layout::Variable => {
                self.offsets.grow::<u32>(nulls)?;
                self.len += nulls;
                kernel::spread_offsets(self.offsets.typed_mut(), validity.words(), dense);
            }
        }
        Ok(())
    }
}
