pub fn is_ascii(bytes: &[u8]) -> bool {
    let (words, rest) = bytes.as_chunks::<8>();
    words.iter().all(|word| u64::from_le_bytes(*word) & 0x8080_8080_8080_8080 == 0)
        && rest.iter().all(u8::is_ascii)
}

/// Copies the blocks of `text` that are not ASCII or follow a byte that is not, and returns their
/// count. What it leaves out is ASCII after ASCII, so the copy is UTF-8 just if the text is.
pub fn drop_ascii(text: &[[u8; 16]], out: &mut [[u8; 16]]) -> usize {
    let (mut kept, mut last) = (0, 0);
    for block in text {
        out[kept] = *block;
        kept += usize::from(u128::from_le_bytes(*block) & (u128::MAX / 255 * 128) != 0) | last;
        last = usize::from(block[15] >> 7);
    }
    kept
}
