//! One case of a decompression kernel against the reference decoder's result.

use std::fs::File;
use std::io::Write;
use std::sync::LazyLock;

/// Where the cases go for `replay.js`.
static RECORD: LazyLock<Option<File>> = LazyLock::new(|| {
    let path = std::env::var_os("FUZZ_RECORD")?;
    Some(File::create(path).expect("FUZZ_RECORD names a file that can be written"))
});

/// `decompress` gets `input` and `size` bytes, and says whether it has filled them. It must give
/// `expected`, or refuse if that is `None`.
pub fn check(
    input: &[u8],
    size: usize,
    expected: Option<&[u8]>,
    decompress: impl FnOnce(&[u8], &mut [u8]) -> bool,
) {
    // Allocations of the exact size, so that AddressSanitizer sees one byte too many.
    let input = Box::<[u8]>::from(input);
    let mut out = vec![0xa5; size].into_boxed_slice();
    assert_eq!(decompress(&input, &mut out), expected.is_some(), "the verdicts differ");
    assert!(expected.is_none_or(|expected| *expected == *out), "the outputs differ");

    if let Some(mut file) = RECORD.as_ref() {
        let head = [input.len(), size, usize::from(expected.is_some())];
        let head = head.map(|number| (number as u32).to_le_bytes());
        let record = [head.as_flattened(), &input, expected.unwrap_or_default()].concat();
        file.write_all(&record).expect("the record is written");
    }
}
