//! Look-ups of fixed-width entries. SIMD128 has no gather, so there is no twin.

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

fn gather<const WIDTH: usize>(entries: &[u8], indices: &[u32], out: &mut [u8]) {
    let (entries, _) = entries.as_chunks::<WIDTH>();
    let (out, _) = out.as_chunks_mut::<WIDTH>();
    let (groups, rest) = indices.as_chunks::<8>();
    let (out_groups, out_rest) = out[..indices.len()].as_chunks_mut::<8>();
    for (slots, group) in out_groups.iter_mut().zip(groups) {
        for (slot, &index) in slots.iter_mut().zip(group) {
            *slot = entries[index as usize];
        }
    }
    for (slot, &index) in out_rest.iter_mut().zip(rest) {
        *slot = entries[index as usize];
    }
}
