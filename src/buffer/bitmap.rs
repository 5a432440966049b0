use crate::error::{OUT_OF_MEMORY, Result};
use crate::kernel::bits::{deposit, extract, low_bits, select};
use crate::limits::{MAX_COUNT, buffer_too_large};
use alloc::vec::Vec;
use core::ops::Range;

/// Bits in Arrow's order. Those of the last word that lie past the end are zero.
#[derive(Default)]
pub struct Bitmap {
    words: Vec<u64>,
    len: usize,
}

impl Bitmap {
    pub fn filled(bit: bool, len: usize) -> Result<Self> {
        let mut bits = Self::default();
        bits.push_run(bit, len).map(|()| bits)
    }

    pub fn slice(&self, range: Range<usize>) -> Result<Self> {
        let mut bits = Self::default();
        bits.push_range(self, range).map(|()| bits)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.len.div_ceil(8)]
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = len.min(self.len);
        self.words.truncate(self.len.div_ceil(64));
        if let Some(partial) = self.words.get_mut(self.len / 64) {
            *partial &= low_bits(self.len % 64);
        }
    }

    /// Appends `count` bits, at most 64. The word's higher bits must be zero.
    #[inline]
    pub fn push_word(&mut self, word: u64, count: usize) -> Result<()> {
        let used = self.len % 64;
        if let Some(partial) = self.words.get_mut(self.len / 64) {
            *partial |= word << used;
        }
        if self.len + count > self.words.len() * 64 {
            if self.words.len() == self.words.capacity() {
                self.reserve(64)?;
            }
            self.words.push(word >> ((64 - used) % 64));
        }
        self.len += count;
        Ok(())
    }

    pub fn push_run(&mut self, bit: bool, count: usize) -> Result<()> {
        let fill = if bit { !0 } else { 0 };
        if count <= 64 {
            return self.push_word(fill & low_bits(count), count);
        }
        self.reserve(count)?;
        if let Some(partial) = self.words.get_mut(self.len / 64) {
            *partial |= fill << (self.len % 64);
        }
        self.len += count;
        self.words.resize(self.len.div_ceil(64), fill);
        self.truncate(self.len);
        Ok(())
    }

    /// Appends a bit for each byte, set unless that is zero.
    pub fn push_flags(&mut self, flags: &[u8]) -> Result<()> {
        flags.chunks(64).try_for_each(|group| {
            let mut word = [0];
            crate::kernel::mask_at_least(group, 1, &mut word);
            self.push_word(word[0], group.len())
        })
    }

    pub fn push_range(&mut self, other: &Self, range: Range<usize>) -> Result<()> {
        for start in range.clone().step_by(64) {
            let count = (range.end - start).min(64);
            self.push_word(other.word_at(start) & low_bits(count), count)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn reserve(&mut self, bits: usize) -> Result<()> {
        if bits > MAX_COUNT.saturating_sub(self.len) {
            return Err(buffer_too_large(self.len, bits, MAX_COUNT));
        }
        self.words.try_reserve(bits / 64 + 1).map_err(|_| OUT_OF_MEMORY)
    }

    /// The 64 bits from `position` on. Those past the end are zero.
    #[inline]
    pub fn word_at(&self, position: usize) -> u64 {
        let word = |index: usize| self.words.get(index).copied().unwrap_or(0);
        let (index, shift) = (position / 64, position % 64);
        word(index) >> shift | word(index + 1) << 1 << (63 - shift)
    }

    pub fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Combines each word with that of `other`, which has the same length. Two zeros must give zero.
    pub fn combine(&mut self, other: &Self, operation: fn(u64, u64) -> u64) {
        for (word, &other) in self.words.iter_mut().zip(&other.words) {
            *word = operation(*word, other);
        }
    }

    /// The position of the set bit that has `rank` set bits between `start` and itself.
    pub fn find_one(&self, start: usize, mut rank: usize) -> Option<usize> {
        for position in (start..self.len).step_by(64) {
            let word = self.word_at(position);
            match rank.checked_sub(word.count_ones() as usize) {
                Some(left) => rank = left,
                None => return Some(position + select(word, rank)),
            }
        }
        None
    }

    /// Clears the set bits whose rank among them is outside `ranks`.
    pub fn keep_ones(&mut self, ranks: Range<usize>) -> Result<()> {
        if ranks.len() < self.count_ones() {
            let start = self.find_one(0, ranks.start).unwrap_or(self.len);
            let end = self.find_one(start, ranks.len()).unwrap_or(self.len);
            let mut kept = Self::filled(false, start)?;
            kept.push_range(self, start..end)?;
            kept.push_run(false, self.len - end)?;
            *self = kept;
        }
        Ok(())
    }

    /// The bits that `mask` picks, moved together.
    pub fn extract(&self, mask: &Self) -> Result<Self> {
        let mut picked = Self::default();
        for (&word, &mask) in self.words.iter().zip(&mask.words) {
            picked.push_word(extract(word, mask), mask.count_ones() as usize)?;
        }
        Ok(picked)
    }

    /// These bits moved apart to the set bits of `mask`, with zeros between.
    pub fn spread(&self, mask: &Self) -> Result<Self> {
        let mut spread = Self::default();
        spread.reserve(mask.len)?;
        let mut taken = 0;
        spread.words.extend(mask.words.iter().map(|&slots| {
            let word = self.word_at(taken);
            taken += slots.count_ones() as usize;
            if slots == 0 { 0 } else { deposit(word, slots) }
        }));
        spread.len = mask.len;
        Ok(spread)
    }
}
