//! The lengths, bits and bytes that the tests go through.

use fastrand::Rng;
use marquetry::internals::buffer::Bitmap;
use marquetry::internals::kernel::bits::low_bits;

/// Every short length, and those around the ends of words and blocks.
pub fn lengths() -> impl Iterator<Item = usize> + Clone {
    (0..=34).chain([47, 63, 64, 65, 66, 127, 128, 129, 191, 192, 200, 257])
}

/// Null patterns: uniform, alternating, one bit at an end or a boundary, random, and in runs.
pub fn masks(rng: &mut Rng, len: usize) -> Vec<Vec<bool>> {
    let mut masks = Vec::new();
    let mut add = |bit: &mut dyn FnMut(usize) -> bool| masks.push((0..len).map(bit).collect());
    for set in [false, true] {
        add(&mut |_| set);
        add(&mut |at| (at % 2 == 0) == set);
        add(&mut |at| (at / 64 % 2 == 0) == set);
        for odd in [0, 63, 64, len.saturating_sub(1)].into_iter().filter(|&odd| odd < len) {
            add(&mut |at| (at == odd) == set);
        }
    }
    for percent in [5, 25, 50, 95] {
        add(&mut |_| rng.u8(..100) < percent);
    }
    let mut bit = false;
    add(&mut |_| {
        bit ^= rng.u8(..20) == 0;
        bit
    });
    masks
}

pub fn words(bits: &[bool]) -> Vec<u64> {
    let word = |bits: &[bool]| bits.iter().enumerate().map(|(at, &bit)| u64::from(bit) << at).sum();
    bits.chunks(64).map(word).collect()
}

pub fn bitmap(bits: &[bool]) -> Bitmap {
    let mut bitmap = Bitmap::default();
    for (word, part) in words(bits).into_iter().zip(bits.chunks(64)) {
        bitmap.push_word(word, part.len()).unwrap();
    }
    bitmap
}

pub fn count_set(bits: &[bool]) -> usize {
    bits.iter().filter(|&&bit| bit).count()
}

/// `dense` moved apart to the set bits of `mask`, with `gap` between.
pub fn spread_out<T: Clone>(dense: &[T], mask: &[bool], gap: T) -> Vec<T> {
    let mut dense = dense.iter();
    mask.iter().map(|&set| if set { dense.next().unwrap() } else { &gap }.clone()).collect()
}

pub fn picked<T: Clone>(items: &[T], mask: &[bool]) -> Vec<T> {
    items.iter().zip(mask).filter(|pair| *pair.1).map(|pair| pair.0.clone()).collect()
}

pub fn bytes(rng: &mut Rng, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    rng.fill(&mut bytes);
    bytes
}

pub fn numbers(rng: &mut Rng, len: usize, width: usize) -> Vec<u32> {
    (0..len).map(|_| rng.u32(..) & low_bits(width) as u32).collect()
}

/// Zero, and then where each string ends.
pub fn offsets(strings: &[Vec<u8>]) -> Vec<u32> {
    let mut offsets = vec![0];
    for string in strings {
        offsets.push(offsets[offsets.len() - 1] + string.len() as u32);
    }
    offsets
}
