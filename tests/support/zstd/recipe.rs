//! Choices come from a recipe's bytes, which a fuzzer can steer. Bulk data comes from a generator.

pub const MAX_BLOCK: usize = 128 << 10;

pub struct Recipe<'a> {
    bytes: &'a [u8],
    rng: fastrand::Rng,
    /// Most pages are small, because many more of those can be tried.
    pub is_large: bool,
}

impl<'a> Recipe<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut recipe = Self { bytes, rng: fastrand::Rng::with_seed(0), is_large: false };
        recipe.is_large = recipe.choose(16) == 15;
        recipe
    }

    /// The most that a compressed block should yield.
    pub fn max_block(&self) -> usize {
        if self.is_large { MAX_BLOCK } else { 4096 }
    }

    /// Below `count`, which is at most 256. It also seeds what `random` gives next.
    pub fn choose(&mut self, count: usize) -> usize {
        let Some(&byte) = self.bytes.split_off_first() else { return self.random(count) };
        self.rng.seed(u64::from(byte) << 32 | self.bytes.len() as u64 & 3);
        usize::from(byte) % count
    }

    /// Below `2^max_log`, and as likely to have few digits as many.
    pub fn size(&mut self, max_log: usize) -> usize {
        let log = self.choose(1 + if self.is_large { max_log } else { max_log.min(9) });
        (self.choose(256) << 16 | self.random(1 << 16)) >> (24 - log)
    }

    /// Below `count`, and the same whatever the width of `usize`.
    pub fn random(&mut self, count: usize) -> usize {
        self.rng.u32(..count as u32) as usize
    }

    pub fn bytes(&mut self, count: usize) -> Vec<u8> {
        let mut bytes = vec![0; count];
        self.rng.fill(&mut bytes);
        bytes
    }
}
