//! Both kernels work in place from the back, where a value's slot is never before the value.

fn is_set(bits: &[u64], position: usize) -> bool {
    bits[position / 64] >> (position % 64) & 1 == 1
}

/// `slots` starts with `dense` values of `width` bytes, one per set bit of `validity`. Moves each
/// to the slot of its bit, and zeroes the other slots.
pub fn spread(slots: &mut [u8], width: usize, validity: &[u64], dense: usize) {
    match width {
        1 => spread_by(slots, 1, validity, dense),
        2 => spread_by(slots, 2, validity, dense),
        4 => spread_by(slots, 4, validity, dense),
        8 => spread_by(slots, 8, validity, dense),
        16 => spread_by(slots, 16, validity, dense),
        _ => spread_by(slots, width, validity, dense),
    }
}

#[inline(always)]
fn spread_by(slots: &mut [u8], width: usize, validity: &[u64], mut dense: usize) {
    for slot in (0..slots.len() / width).rev() {
        if is_set(validity, slot) {
            dense -= 1;
            slots.copy_within(dense * width..(dense + 1) * width, slot * width);
        } else {
            slots[slot * width..][..width].fill(0);
        }
    }
}

/// The same for `dense + 1` offsets, which become one per slot and one more. A null slot is empty.
pub fn spread_offsets(offsets: &mut [u32], validity: &[u64], mut dense: usize) {
    for slot in (0..offsets.len() - 1).rev() {
        offsets[slot + 1] = offsets[dense];
        dense -= usize::from(is_set(validity, slot));
    }
}
