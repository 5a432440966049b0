//! The Snappy kernel against Google's decoder.
#![no_main]

extern crate marquetry_fuzz_kernels as core;

#[path = "../../../../src/kernel/simd128/snappy/mod.rs"]
mod kernel;
#[allow(dead_code)]
#[path = "../../../support/snappy.rs"]
mod streams;

use snappy_src::{snappy_status_SNAPPY_OK, snappy_uncompress, snappy_uncompressed_length};

/// No stream yields more than 22 times its length, so larger claims are all alike.
const MOST_RATIO: usize = 24;

// Mutation alone seldom keeps a long stream valid, so each input also serves as a recipe for one.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let claimed = claimed_size(data).filter(|&size| size <= MOST_RATIO * data.len());
    check(data, claimed.unwrap_or(data.len()));
    let (stream, size) = streams::from_recipe(data);
    check(&stream, size);
});

fn check(input: &[u8], size: usize) {
    let decompress = |input: &[u8], out: &mut [u8]| kernel::decompress(input, out).is_some();
    core::check(input, size, reference(input, size).as_deref(), decompress);
}

fn claimed_size(input: &[u8]) -> Option<usize> {
    let mut size = 0;
    // SAFETY: the pointer and the length are those of a slice.
    let status =
        unsafe { snappy_uncompressed_length(input.as_ptr().cast(), input.len(), &mut size) };
    (status == snappy_status_SNAPPY_OK).then_some(size)
}

fn reference(input: &[u8], size: usize) -> Option<Vec<u8>> {
    let (mut out, mut len) = (vec![0u8; size], size);
    // SAFETY: the pointers and the lengths are those of slices.
    let status = unsafe {
        snappy_uncompress(input.as_ptr().cast(), input.len(), out.as_mut_ptr().cast(), &mut len)
    };
    (status == snappy_status_SNAPPY_OK && len == size).then_some(out)
}
