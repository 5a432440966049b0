//! The framings that a page's compressed bytes can have.

use crate::support::craft::{INT32, OneColumn, PLAIN, REQUIRED, RLE, ints, page, v1_details};
use crate::support::scan::Reading;
use lz4_flex::block::compress as lz4_block;
use lz4_flex::frame::{BlockMode, BlockSize, FrameEncoder, FrameInfo};
use marquetry::internals::error::Code;
use std::io::Write;

const GZIP: i64 = 2;
const LZ4: i64 = 5;
const ZSTD: i64 = 6;
/// Several blocks of LZ4 and of Zstandard.
const ROWS: usize = 40_000;

/// The start repeats, so that matches cross blocks. The end does not compress.
fn body() -> Vec<u8> {
    let rng = &mut fastrand::Rng::with_seed(1);
    let value = |row| if row < 30_000 { row % 777 } else { rng.i32(..) };
    ints(&(0..ROWS as i32).map(value).collect::<Vec<_>>())
}

/// The body in uneven parts, each stored on its own.
fn in_parts(body: &[u8], store: impl FnMut(&[u8]) -> Vec<u8>) -> Vec<u8> {
    [&body[..1], &body[1..1001], &body[1001..]].map(store).concat()
}

/// The buffers of all but the last row of a page that claims this `size`.
fn read(codec: i64, stored: &[u8], size: usize) -> Result<Vec<Vec<u8>>, Code> {
    let pages = page(0, size, v1_details(ROWS - 1, PLAIN, RLE), stored);
    let file = OneColumn { codec, ..OneColumn::new(REQUIRED, INT32, ROWS - 1, pages) };
    let mut messages = Reading::default().read(&file.into_bytes()).map_err(|error| error.code)?;
    Ok(messages.remove(1).buffers)
}

/// The page reads, and is corrupt when it is cut short or its header gives another size.
fn assert_decodes(codec: i64, stored: &[u8], body: &[u8]) {
    assert!(read(codec, stored, body.len()).unwrap() == [&body[..body.len() - 4]]);
    let half = &stored[..stored.len() / 2];
    for (stored, size) in [(half, body.len()), (stored, body.len() - 1), (stored, body.len() + 1)] {
        assert_eq!(read(codec, stored, size).err(), Some(Code::Corrupt));
    }
}

fn big_endian_length(bytes: &[u8]) -> Vec<u8> {
    (bytes.len() as u32).to_be_bytes().into()
}

#[test]
fn lz4_in_hadoop_framing() {
    let sized_block = |part: &[u8]| [big_endian_length(&lz4_block(part)), lz4_block(part)].concat();
    let body = body();
    let one_block_each =
        in_parts(&body, |part| [big_endian_length(part), sized_block(part)].concat());
    assert_decodes(LZ4, &one_block_each, &body);
    // Hadoop splits a write that is larger than its buffer.
    assert_decodes(LZ4, &[big_endian_length(&body), in_parts(&body, sized_block)].concat(), &body);
}

#[test]
fn lz4_in_the_frame_format() {
    let body = body();
    for mode in [BlockMode::Independent, BlockMode::Linked] {
        for has_extras in [false, true] {
            let frame = FrameInfo::new()
                .block_size(BlockSize::Max64KB)
                .block_mode(mode)
                .block_checksums(has_extras)
                .content_checksum(has_extras)
                .content_size(has_extras.then_some(body.len() as u64));
            let mut encoder = FrameEncoder::with_frame_info(frame, Vec::new());
            encoder.write_all(&body).unwrap();
            assert_decodes(LZ4, &encoder.finish().unwrap(), &body);
        }
    }
}

#[test]
fn lz4_as_a_bare_block() {
    assert_decodes(LZ4, &lz4_block(&body()), &body());
}

#[test]
fn gzip_members_with_optional_headers() {
    let member = |part: &[u8]| {
        let header = flate2::GzBuilder::new().filename("a").comment("b").extra([0, 1, 0, 0]);
        let mut encoder = header.write(Vec::new(), flate2::Compression::fast());
        encoder.write_all(part).unwrap();
        encoder.finish().unwrap()
    };
    assert_decodes(GZIP, &[member(&[]), in_parts(&body(), member)].concat(), &body());
}

#[test]
fn gzip_members_whose_trailer_is_checked() {
    let member = |part: &[u8]| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(part).unwrap();
        encoder.finish().unwrap()
    };
    let body = body();
    let stored = [member(&[]), in_parts(&body, member)].concat();
    assert_decodes(GZIP, &stored, &body);
    for position in stored.len() - 8..stored.len() {
        let mut changed = stored.clone();
        changed[position] ^= 1;
        assert_eq!(read(GZIP, &changed, body.len()), Err(Code::Corrupt));
        assert_eq!(read(GZIP, &stored[..position], body.len()), Err(Code::Corrupt));
    }
}

#[test]
fn zstandard_frames_of_every_kind() {
    let skippable = [0x5a, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 7, 7];
    let sized = |part: &[u8]| zstd::bulk::compress(part, 3).unwrap();
    let streamed = |part: &[u8]| {
        let mut encoder = zstd::Encoder::new(skippable.to_vec(), 1).unwrap();
        encoder.include_checksum(true).unwrap();
        encoder.write_all(part).unwrap();
        encoder.finish().unwrap()
    };
    let body = body();
    assert_decodes(ZSTD, &[sized(&[]), in_parts(&body, sized)].concat(), &body);
    assert_decodes(ZSTD, &in_parts(&body, streamed), &body);
}

#[test]
fn zstandard_with_a_window_far_larger_than_the_page() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(27).unwrap();
    encoder.write_all(&body()).unwrap();
    let frame = encoder.finish().unwrap();
    assert_eq!(frame[5], (27 - 10) << 3);
    assert_decodes(ZSTD, &frame, &body());
}

#[test]
fn zstandard_at_every_level() {
    let rng = &mut fastrand::Rng::with_seed(2);
    let mut word = || std::iter::repeat_n((), rng.usize(2..10)).map(|()| rng.lowercase()).collect();
    let words: Vec<String> = (0..300).map(|_| word()).collect();
    // Rising numbers, text, runs, and bytes that only a Huffman code shortens.
    let mut body = Vec::new();
    body.extend((0..5_000u64).flat_map(|row| (row * 1000 + rng.u64(..1000)).to_le_bytes()));
    body.extend((0..10_000).flat_map(|_| words[rng.usize(..300)].bytes()));
    body.extend((1..40).flat_map(|period| (0..500).map(move |at| (at % period) as u8)));
    body.resize_with(4 * ROWS, || rng.u8(..) & rng.u8(..));
    for level in (-7..=22).chain([-1000]) {
        assert_decodes(ZSTD, &zstd::bulk::compress(&body, level).unwrap(), &body);
    }
}
