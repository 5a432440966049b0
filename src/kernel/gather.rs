//! Look-ups of fixed-width entries. SIMD128 has no gather, so there is no twin.

use super::largest;

/// One pass over all the indices costs less than a check of each.
pub(super) fn assert_below(indices: &[u32], len: usize) {
    assert!(indices.is_empty() || (largest(indices) as usize) < len);
}

/// Copies the entry of `width` bytes that each index names. Panics on an index out of range.
pub fn gather_fixed(entries: &[u8], width: usize, indices: &[u32], out: &mut [u8]) {
    match width {
        1 => gather::<1>(entries, indices, out),
        4 => gather::<4>(entries, indices, out),
        8 => gather::<8>(entries, indices, out),
        12 => gather::<12>(entries, indices, out),
        16 => gather::<16>(entries, indices, out),
        _ => {
            for (slot, &index) in out.chunks_exact_mut(width).zip(indices) {
                slot.copy_from_slice(&entries[index as usize * width..][..width]);
            }
        }
    }
}

#[inline(never)]
fn gather<const WIDTH: usize>(entries: &[u8], indices: &[u32], out: &mut [u8]) {
    let (entries, _) = entries.as_chunks::<WIDTH>();
    assert_below(indices, entries.len());
    // SAFETY: every index was just checked.
    let entry = |index: u32| unsafe { *entries.get_unchecked(index as usize) };
    let (groups, rest) = indices.as_chunks::<8>();
    let (out_groups, out_rest) =
        out.as_chunks_mut::<WIDTH>().0[..indices.len()].as_chunks_mut::<8>();
    for (slots, group) in out_groups.iter_mut().zip(groups) {
        for (slot, &index) in slots.iter_mut().zip(group) {
            *slot = entry(index);
        }
    }
    for (slot, &index) in out_rest.iter_mut().zip(rest) {
        *slot = entry(index);
    }
}
