//! Decompression with no Parquet around it.
//!
//! The input is the benchmark's own, so an error simply traps.

use marquetry::internals::buffer::Buffer;
use marquetry::internals::codec::Decompressor;
use marquetry::internals::format::Codec;
use structured_zstd::decoding::FrameDecoder;

pub struct State {
    file: Vec<u8>,
    output: Buffer,
    ours: Decompressor,
    zstd: Option<Box<FrameDecoder>>,
}

/// With room for a file, and for its largest page. That memory is touched here, before any clock.
#[unsafe(no_mangle)]
pub extern "C" fn create(file_length: usize, page_size: usize) -> Box<State> {
    let mut output = Buffer::default();
    output.grow::<u8>(page_size).ok().unwrap().fill(1);
    Box::new(State { file: vec![0; file_length], output, ours: Default::default(), zstd: None })
}

#[unsafe(no_mangle)]
pub extern "C" fn file(state: &mut State) -> *mut u8 {
    state.file.as_mut_ptr()
}

/// As the package does it. Returns the address of `size` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn decompress(
    state: &mut State,
    codec: usize,
    start: usize,
    length: usize,
    size: usize,
) -> *const u8 {
    let input = &state.file[start..][..length];
    state.ours.decompress(Codec(codec), input, size, &mut state.output).ok().unwrap();
    state.output.as_ptr()
}

/// The same by `snap` or `structured-zstd`.
#[unsafe(no_mangle)]
pub extern "C" fn decompress_by_crate(
    state: &mut State,
    codec: usize,
    start: usize,
    length: usize,
    size: usize,
) -> *const u8 {
    let input = &state.file[start..][..length];
    state.output.clear();
    let output = state.output.grow(size).ok().unwrap();
    let written = match Codec(codec) {
        Codec::SNAPPY => snap::raw::Decoder::new().decompress(input, output).unwrap(),
        Codec::ZSTD => state.zstd.get_or_insert_default().decode_all(input, output).unwrap(),
        _ => unimplemented!("codec {codec}"),
    };
    assert_eq!(written, size);
    output.as_ptr()
}
