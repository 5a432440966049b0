//! The validity bits of up to four slots pick a swizzle that moves their values apart, and their
//! count steps back through the dense values.

use super::vector::{ZERO, load};
use crate::kernel::bits::low_bits;
use crate::kernel::scalar;
use core::arch::wasm32::*;

type Patterns = [[u8; 16]; 16];

/// A slot takes the value after those of the valid slots before it. For offsets a null slot does
/// so too, which makes it empty.
const fn patterns(width: usize, nulls_are_zero: bool) -> Patterns {
    let mut table = [[ZERO; 16]; 16];
    let mut bits = 0usize;
    while bits < 16 {
        let mut byte = 0;
        while byte < 16 {
            let slot = byte / width;
            if bits >> slot & 1 == 1 || !nulls_are_zero {
                let before = (bits & ((1 << slot) - 1)).count_ones() as usize;
                table[bits][byte] = (before * width + byte % width) as u8;
            }
            byte += 1;
        }
        bits += 1;
    }
    table
}

pub fn spread(slots: &mut [u8], width: usize, validity: &[u64], dense: usize) {
    match width {
        1 => spread_values::<1, 4>(slots, validity, dense),
        2 => spread_values::<2, 4>(slots, validity, dense),
        4 => spread_values::<4, 4>(slots, validity, dense),
        8 => spread_values::<8, 2>(slots, validity, dense),
        _ => scalar::spread(slots, width, validity, dense),
    }
}

fn spread_values<const WIDTH: usize, const LANES: usize>(
    slots: &mut [u8],
    validity: &[u64],
    mut dense: usize,
) {
    let (slots, _) = slots.as_chunks_mut::<WIDTH>();
    let words = slots.len() / 64;
    for slot in (words * 64..slots.len()).rev() {
        let is_valid = validity[words] >> (slot % 64) & 1 == 1;
        dense -= usize::from(is_valid);
        slots[slot] = if is_valid { slots[dense] } else { [0; WIDTH] };
    }
    let patterns = const { &patterns(WIDTH, true) };
    spread_words::<WIDTH, LANES>(slots.as_flattened_mut(), &validity[..words], dense, patterns);
}

pub fn spread_offsets(offsets: &mut [u32], validity: &[u64], mut dense: usize) {
    let slots = offsets.len() - 1;
    let words = slots / 64;
    let tail = validity.get(words).map_or(0, |word| word & low_bits(slots % 64));
    for slot in (words * 64..=slots).rev() {
        dense -= (tail >> (slot % 64) & 1) as usize;
        offsets[slot] = offsets[dense];
    }
    let bytes = bytemuck::cast_slice_mut(offsets);
    spread_words::<4, 4>(bytes, &validity[..words], dense, const { &patterns(4, false) });
}

#[inline(always)]
fn spread_words<const WIDTH: usize, const LANES: usize>(
    slots: &mut [u8],
    validity: &[u64],
    mut dense: usize,
    patterns: &Patterns,
) {
    assert!(validity.len() * 64 <= slots.len() / WIDTH);
    let base = slots.as_mut_ptr();
    for (index, &word) in validity.iter().enumerate().rev() {
        let valid = word.count_ones() as usize;
        assert!(valid <= dense && dense - valid <= index * 64);
        for group in (0..64 / LANES).rev() {
            let bits = (word >> (group * LANES)) as usize & ((1 << LANES) - 1);
            dense -= bits.count_ones() as usize;
            let slot = index * 64 + group * LANES;
            // SAFETY: by the first assertion `LANES` slots start at `slot`. By the second,
            // `dense` neither wraps nor exceeds `slot`, so as many start there.
            unsafe {
                let (from, to) = (base.add(dense * WIDTH), base.add(slot * WIDTH));
                move_lanes(from, to, WIDTH * LANES, load(&patterns[bits]));
            }
        }
    }
}

/// # Safety
/// `length` is 4, 8 or 16, and both pointers are valid for that many bytes.
#[inline(always)]
unsafe fn move_lanes(from: *const u8, to: *mut u8, length: usize, pattern: v128) {
    // SAFETY: each arm touches `length` bytes, and none needs alignment.
    unsafe {
        match length {
            4 => {
                let lanes = u8x16_swizzle(v128_load32_zero(from.cast()), pattern);
                v128_store32_lane::<0>(lanes, to.cast());
            }
            8 => {
                let lanes = u8x16_swizzle(v128_load64_zero(from.cast()), pattern);
                v128_store64_lane::<0>(lanes, to.cast());
            }
            _ => v128_store(to.cast(), u8x16_swizzle(v128_load(from.cast()), pattern)),
        }
    }
}
