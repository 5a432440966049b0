pub fn is_ascii(bytes: &[u8]) -> bool {
    let (words, rest) = bytes.as_chunks::<8>();
    words.iter().all(|word| u64::from_le_bytes(*word) & 0x8080_8080_8080_8080 == 0)
        && rest.iter().all(u8::is_ascii)
}
