use core::ops::Range;

/// `offset` and `limit`, which count down as rows go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice {
    pub offset: u64,
    pub limit: u64,
}

impl Slice {
    pub const ALL: Self = Self { offset: 0, limit: u64::MAX };

    /// Which of the next `count` rows are kept.
    pub fn advance(&mut self, count: usize) -> Range<usize> {
        let skipped = self.offset.min(count as u64);
        let kept = self.limit.min(count as u64 - skipped);
        (self.offset, self.limit) = (self.offset - skipped, self.limit - kept);
        skipped as usize..(skipped + kept) as usize
    }

    /// How many of `count` rows would be kept.
    pub fn len_of(self, count: u64) -> u64 {
        count.saturating_sub(self.offset).min(self.limit)
    }
}
