/// Sets one bit per byte that is `threshold` or more. Bits past the last byte are zero.
pub fn mask_at_least(bytes: &[u8], threshold: u8, out: &mut [u64]) {
    for (word, group) in out.iter_mut().zip(bytes.chunks(64)) {
        *word = group.iter().rev().fold(0, |bits, &byte| bits << 1 | u64::from(byte >= threshold));
    }
}
