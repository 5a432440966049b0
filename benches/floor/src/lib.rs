//! The codecs of the full module with no Parquet around them.
//!
//! The input is the benchmark's own, so an error simply traps.

use std::cell::RefCell;

use structured_zstd::decoding::FrameDecoder;
use zlib_rs::{Inflate, InflateFlush};

// Parquet's numbers for the codecs.
const SNAPPY: u32 = 1;
const GZIP: u32 = 2;
const ZSTD: u32 = 6;
const LZ4_RAW: u32 = 7;

/// The largest window, plus zlib's flag for a gzip header and checksum.
const GZIP_WINDOW_BITS: u8 = 15 + 16;

thread_local! {
    static ZSTD_DECODER: RefCell<FrameDecoder> = RefCell::new(FrameDecoder::new());
}

#[unsafe(no_mangle)]
pub extern "C" fn allocate(length: usize) -> *mut u8 {
    vec![0; length].leak().as_mut_ptr()
}

/// Returns the number of bytes written.
///
/// # Safety
/// The input and the output lie within two different results of `allocate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decompress(
    codec: u32,
    input: *const u8,
    input_length: usize,
    output: *mut u8,
    output_length: usize,
) -> usize {
    // SAFETY: the caller's promise.
    let (input, output) = unsafe {
        (
            std::slice::from_raw_parts(input, input_length),
            std::slice::from_raw_parts_mut(output, output_length),
        )
    };
    match codec {
        SNAPPY => snap::raw::Decoder::new().decompress(input, output).unwrap(),
        GZIP => {
            let mut member = Inflate::new(true, GZIP_WINDOW_BITS);
            member.decompress(input, output, InflateFlush::Finish).unwrap();
            member.total_out() as usize
        }
        ZSTD => ZSTD_DECODER.with_borrow_mut(|decoder| decoder.decode_all(input, output).unwrap()),
        LZ4_RAW => lz4_flex::block::decompress_into(input, output).unwrap(),
        _ => unimplemented!("codec {codec}"),
    }
}
