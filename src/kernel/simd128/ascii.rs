use super::vector::{load, load_at, store};
use crate::kernel::scalar;
use core::arch::wasm32::*;

pub fn is_ascii(bytes: &[u8]) -> bool {
    let (blocks, rest) = bytes.as_chunks::<128>();
    let block_is_ascii = |block: &[u8; 128]| {
        let any = (0..8).fold(u8x16_splat(0), |any, at| v128_or(any, load_at(block, at * 16)));
        u8x16_bitmask(any) == 0
    };
    blocks.iter().all(block_is_ascii) && scalar::is_ascii(rest)
}

#[inline(never)]
pub fn drop_ascii(text: &[[u8; 16]], out: &mut [[u8; 16]]) -> usize {
    let (mut kept, mut last) = (0, 0);
    let mut push = |vector: v128| {
        store(&mut out[kept], vector);
        let high_bits = u32::from(u8x16_bitmask(vector));
        kept += usize::from(high_bits | last != 0);
        last = high_bits >> 15;
    };
    // Loading a group first keeps the loads from waiting for stores whose place is not yet known.
    let (groups, rest) = text.as_chunks::<8>();
    for group in groups {
        group.each_ref().map(load).into_iter().for_each(&mut push);
    }
    rest.iter().map(load).for_each(push);
    kept
}
