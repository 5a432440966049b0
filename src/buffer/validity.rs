use super::Bitmap;
use crate::error::Result;
use crate::kernel::bits::{load_word, low_bits};
use core::ops::Range;

/// Which slots hold a value. Until the first null this is only a count: that is the dense path.
#[derive(Default)]
pub struct Validity {
    len: usize,
    null_count: usize,
    /// Empty while there is no null.
    bits: Bitmap,
}

impl Validity {
    pub fn from_bits(mut bits: Bitmap) -> Self {
        let (len, null_count) = (bits.len(), bits.len() - bits.count_ones());
        if null_count == 0 {
            bits.clear();
        }
        Self { len, null_count, bits }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn null_count(&self) -> usize {
        self.null_count
    }

    pub fn valid_count(&self) -> usize {
        self.len - self.null_count
    }

    /// `None` if every slot is valid.
    pub fn bits(&self) -> Option<&Bitmap> {
        (self.null_count > 0).then_some(&self.bits)
    }

    pub fn is_valid(&self, slot: usize) -> bool {
        self.bits().is_none_or(|bits| bits.word_at(slot) & 1 == 1)
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.null_count = 0;
        self.bits.clear();
    }

    #[inline]
    pub fn push_run(&mut self, is_valid: bool, count: usize) -> Result<()> {
        if self.count(count, if is_valid { 0 } else { count })? {
            self.bits.push_run(is_valid, count)?;
        }
        Ok(())
    }

    /// Appends `count` slots, at most 64. The word's higher bits must be zero.
    #[inline]
    pub fn push_word(&mut self, word: u64, count: usize) -> Result<()> {
        if self.count(count, count - word.count_ones() as usize)? {
            self.bits.push_word(word, count)?;
        }
        Ok(())
    }

    /// Appends `count` bits of `packed`, from bit `first` on.
    #[inline]
    pub fn push_packed(&mut self, packed: &[u8], first: usize, count: usize) -> Result<()> {
        // As many as one load holds at any bit offset.
        const STEP: usize = 56;
        let (mut bit, end) = (first, first + count);
        while bit < end {
            let count = (end - bit).min(STEP);
            self.push_word(load_word(packed, bit / 8) >> (bit % 8) & low_bits(count), count)?;
            bit += count;
        }
        Ok(())
    }

    pub fn push_range(&mut self, other: &Self, slots: Range<usize>) -> Result<()> {
        let Some(bits) = other.bits() else { return self.push_run(true, slots.len()) };
        slots.clone().step_by(64).try_for_each(|start| {
            let count = (slots.end - start).min(64);
            self.push_word(bits.word_at(start) & low_bits(count), count)
        })
    }

    /// Appends the slots of `other` that `slots` name.
    pub fn gather(&mut self, other: &Self, slots: &[u32]) -> Result<()> {
        let Some(bits) = other.bits() else { return self.push_run(true, slots.len()) };
        slots.chunks(64).try_for_each(|slots| {
            let bit = |slot: u32| bits.words()[slot as usize / 64] >> (slot % 64) & 1;
            self.push_word(
                slots.iter().rev().fold(0, |word, &slot| word << 1 | bit(slot)),
                slots.len(),
            )
        })
    }

    /// Keeps the slots whose bit is set.
    pub fn retain(&mut self, keep: &Bitmap) -> Result<()> {
        match self.bits() {
            Some(bits) => *self = Self::from_bits(bits.extract(keep)?),
            None => self.len = keep.count_ones(),
        }
        Ok(())
    }

    /// Counts new slots, and says whether their bits are needed. The first null back-fills.
    #[inline]
    fn count(&mut self, slots: usize, nulls: usize) -> Result<bool> {
        if self.null_count == 0 && nulls > 0 {
            self.bits.push_run(true, self.len)?;
        }
        self.len += slots;
        self.null_count += nulls;
        Ok(self.null_count > 0)
    }

    /// Keeps the first `len` slots, and returns the rest.
    pub fn split_off(&mut self, len: usize) -> Result<Self> {
        let mut rest = Self { len: self.len - len, ..Self::default() };
        self.len = len;
        if self.null_count > 0 {
            rest = Self::from_bits(self.bits.slice(len..len + rest.len)?);
            self.bits.truncate(len);
            *self = Self::from_bits(core::mem::take(&mut self.bits));
        }
        Ok(rest)
    }

    /// Moves the slots apart to the set bits of `mask`, with nulls between.
    pub fn spread(&mut self, mask: &Bitmap) -> Result<()> {
        if self.null_count == 0 {
            self.bits.push_run(true, self.len)?;
        }
        *self = Self::from_bits(self.bits.spread(mask)?);
        Ok(())
    }
}
