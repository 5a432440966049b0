/// Sets the first `count` bytes, and may set more.
#[inline]
pub fn fill_bytes(out: &mut [u8], count: usize, value: u8) {
    out[..count].fill(value);
}

/// Sets the first `count` words, and may set more.
#[inline]
pub fn fill_words(out: &mut [u32], count: usize, value: u32) {
    out[..count].fill(value);
}
