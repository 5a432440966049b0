use crate::kernel::bits::set_bits;

/// Moves the values of `width` bytes whose bit is set in `keep` to the front, and counts them.
/// No bit may be set beyond the values. What follows the kept values is left unspecified.
pub fn compact(values: &mut [u8], width: usize, keep: &[u64]) -> usize {
    match width {
        1 => compact_by(values, 1, keep),
        4 => compact_by(values, 4, keep),
        8 => compact_by(values, 8, keep),
        _ => compact_by(values, width, keep),
    }
}

#[inline(always)]
fn compact_by(values: &mut [u8], width: usize, keep: &[u64]) -> usize {
    let mut kept = 0;
    for (index, &word) in keep.iter().enumerate() {
        for bit in set_bits(word) {
            let from = (index * 64 + bit) * width;
            values.copy_within(from..from + width, kept * width);
            kept += 1;
        }
    }
    kept
}
