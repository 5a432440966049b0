/// Makes signed big-endian integers of `width` bytes, from 1 to 16, into little-endian ones of 16.
pub fn widen_big_endian(values: &[u8], width: usize, out: &mut [[u8; 16]]) {
    for (index, to) in out.iter_mut().enumerate() {
        let from = &values[index * width..];
        let bytes = from
            .first_chunk()
            .copied()
            .unwrap_or_else(|| core::array::from_fn(|at| from.get(at).copied().unwrap_or(0)));
        *to = (i128::from_be_bytes(bytes) >> (128 - 8 * width)).to_le_bytes();
    }
}
