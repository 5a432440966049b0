use super::vector::load_at;
use crate::kernel::scalar;
use core::arch::wasm32::*;

pub fn mask_at_least(bytes: &[u8], threshold: u8, out: &mut [u64]) {
    let (groups, rest) = bytes.as_chunks::<64>();
    let thresholds = u8x16_splat(threshold);
    for (word, group) in out.iter_mut().zip(groups) {
        *word = (0..4).fold(0, |bits, quarter| {
            let reached = u8x16_ge(load_at(group, quarter * 16), thresholds);
            bits | u64::from(u8x16_bitmask(reached)) << (quarter * 16)
        });
    }
    scalar::mask_at_least(rest, threshold, &mut out[groups.len()..]);
}
