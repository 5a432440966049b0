/// Sets the first `count` words, and may set more.
#[inline]
pub fn fill_words(out: &mut [u32], count: usize, value: u32) {
    out[..count].fill(value);
}
