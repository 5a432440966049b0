//! Operations on words of bits, least significant first. SIMD128 has nothing to add to them.

/// A word with its `count` lowest bits set.
#[inline]
pub fn low_bits(count: usize) -> u64 {
    if count >= 64 { !0 } else { (1 << count) - 1 }
}

/// The eight bytes at `position`. Those past the end read as zero.
#[inline]
pub fn load_word(bytes: &[u8], position: usize) -> u64 {
    let rest = bytes.get(position..).unwrap_or_default();
    match rest.first_chunk() {
        Some(word) => u64::from_le_bytes(*word),
        None => load_short_word(rest),
    }
}

#[inline(never)]
fn load_short_word(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// The positions of a word's set bits, rising.
#[inline]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}

/// How many bits are set below `position`, which is under 64.
#[inline]
pub fn rank(word: u64, position: usize) -> u32 {
    (word & ((1 << position) - 1)).count_ones()
}

/// The position of the set bit that has `rank` set bits below it, or 64.
pub fn select(word: u64, rank: usize) -> usize {
    set_bits(word).nth(rank).unwrap_or(64)
}

/// The bits of `word` that `mask` picks, moved together, as x86's PEXT. It loops once for each
/// picked bit that is zero.
#[inline]
pub fn extract(word: u64, mask: u64) -> u64 {
    if mask & mask.wrapping_add(1) == 0 {
        return word & mask;
    }
    let ones = low_bits(mask.count_ones() as usize);
    set_bits(mask & !word).fold(ones, |bits, zero| bits ^ 1 << rank(mask, zero))
}

/// The inverse of [`extract`]: the low bits of `word`, moved apart to the set bits of `mask`.
/// As x86's PDEP. It loops over the zeros of the mask.
#[inline]
pub fn deposit(word: u64, mask: u64) -> u64 {
    set_bits(!mask).fold(word, |bits, gap| {
        let below = (1 << gap) - 1;
        bits & below | (bits & !below) << 1
    })
}
