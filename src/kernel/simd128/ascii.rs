use super::vector::load_at;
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
