//! Parses 16 positions of the input at once, each as if an element started there.
//! `tag.rs` has the layout of a tag, and names its bits.

use core::arch::wasm32::*;
use core::hint::black_box;

/// Lane `n` describes the element at position `n`, if that is *short*: one vector moves it, because
/// it has at most 16 bytes and does not overlap. A `COPY_4` does not count as short.
pub struct Parsed {
    /// The bytes of input that it takes, from 2 to 17. 0 if it is not short.
    pub sizes: v128,
    /// The bytes of output that it gives, from 1 to 16. 0 if it is not short.
    pub lens: v128,
    /// In lanes of 16 bits. Of the short elements, just the literals have 0.
    pub offsets: [v128; 2],
}

/// The constants of [`parse`], each in all lanes.
#[derive(Clone, Copy)]
pub struct Splats([v128; 7]);

impl Splats {
    /// Hidden from the compilers, or recent versions of V8 build each anew wherever it is used.
    #[inline(always)]
    pub fn new() -> Self {
        Self(black_box([1, 2, 3, 4, 16, 0x38, 0x3f].map(|byte| u8x16_splat(byte))))
    }
}

/// `first` and `second` hold the two bytes that follow each of `tags`.
#[inline(always)]
pub fn parse(tags: v128, first: v128, second: v128, splats: Splats) -> Parsed {
    let (zero, [one, two, three, four, sixteen, hhh_bits, upper_bits]) = (u8x16_splat(0), splats.0);
    let kinds = v128_and(tags, three);
    let is = |kind| u8x16_eq(kinds, kind);
    let (literal, copy_1, copy_2) = (is(zero), is(one), is(two));

    // x86 has no shift of bytes. The masks keep bits from crossing to a neighbour.
    let upper = v128_and(u16x8_shr(tags, 2), upper_bits);
    let hhh = only(copy_1, v128_and(upper, hhh_bits));
    let least_lens = u8x16_max(only(copy_1, four), one);
    let lens = u8x16_add(u8x16_sub(upper, hhh), least_lens);
    let sizes = u8x16_add(u8x16_add(kinds, one), only(literal, lens));
    let low = only(v128_or(copy_1, copy_2), first);
    let high = v128_or(only(copy_2, second), u16x8_shr(hhh, 3));

    // A saturating difference is 0 unless its left side is the greater. A `COPY_4` has been given
    // the offset 0, so it overlaps, as does a copy that really has that invalid offset.
    let too_long = u8x16_sub_sat(lens, sixteen);
    let overlap = only(u8x16_eq(high, zero), u8x16_sub_sat(lens, v128_or(low, literal)));
    let short = u8x16_eq(v128_or(too_long, overlap), zero);
    Parsed {
        sizes: only(short, sizes),
        lens: only(short, lens),
        offsets: [
            u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(low, high),
            u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(
                low, high,
            ),
        ],
    }
}

/// `bytes` where `mask` is all ones, and 0 elsewhere. LLVM would turn an AND into a selection,
/// which takes three instructions.
#[inline(always)]
fn only(mask: v128, bytes: v128) -> v128 {
    u8x16_min(mask, bytes)
}
