//! The Zstandard decoder on built frames. Natively, libzstd confirms every expectation. Debug
//! assertions check each of the kernel's accesses against its slice.
#![cfg(feature = "zstd-fast")]

use crate::support::zstd::{Page, after_history, decompress, decompress_exactly, from_recipe};
use marquetry::internals::buffer::{Buffer, ENDS_EARLY};
use marquetry::internals::codec::zstd::Decoder;

const MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];

fn recipe(seed: u64) -> Vec<u8> {
    let mut recipe = vec![0; 600];
    fastrand::Rng::with_seed(seed).fill(&mut recipe);
    recipe
}

/// The content, if it has `size` bytes. Padding behind the output must make no difference.
fn ours(decoder: &mut Decoder, stored: &[u8], size: usize) -> Option<Vec<u8>> {
    let padded = decompress(decoder, stored, size).filter(|content| content.len() == size);
    let mut exact = vec![0; size];
    assert!(padded == decompress_exactly(decoder, stored, &mut exact).then_some(exact));
    padded
}

#[cfg(not(target_arch = "wasm32"))]
fn libzstd(stored: &[u8], size: usize) -> Option<Vec<u8>> {
    zstd::bulk::decompress(stored, size).ok().filter(|content| content.len() == size)
}

fn assert_decodes(decoder: &mut Decoder, Page { stored, content, .. }: &Page) {
    #[cfg(not(target_arch = "wasm32"))]
    assert!(libzstd(stored, content.len()).as_ref() == Some(content), "a bad frame");
    assert!(ours(decoder, stored, content.len()).as_ref() == Some(content));
}

/// A frame with a window of 1 KiB and one compressed block.
fn frame(block: &[u8]) -> Vec<u8> {
    let header = (block.len() as u32) << 3 | 0b101;
    [&MAGIC[..], &[0, 0], &header.to_le_bytes()[..3], block].concat()
}

/// The raw literals "ab" and one sequence, whose three codes are each an RLE table.
fn one_sequence(codes: [u8; 3], bitstream: &[u8]) -> Vec<u8> {
    frame(&[&[2 << 3, b'a', b'b', 1, 0b0101_0100], &codes[..], bitstream].concat())
}

/// Two literals in one stream, after a code in which bytes 0 and 1 have a bit each.
fn two_coded_literals(bitstream: u8) -> Vec<u8> {
    frame(&[0x22, 0xc0, 0, 128, 0x10, bitstream, 0])
}

fn changed(mut bytes: Vec<u8>, position: usize, byte: u8) -> Vec<u8> {
    bytes[position] = byte;
    bytes
}

tests! {
    fn built_frames_decode() {
        let decoder = &mut Decoder::default();
        for seed in 0..1000 {
            let page = from_recipe(&recipe(seed));
            assert_decodes(decoder, &page);
            if let Some(too_small) = page.content.len().checked_sub(1) {
                assert!(ours(decoder, &page.stored, too_small).is_none(), "{seed}");
            }
        }
    }

    fn offsets_reach_beyond_32_mib() {
        let page = after_history(40 << 20, &recipe(0));
        assert!(page.longest_offset > 32 << 20);
        assert_decodes(&mut Decoder::default(), &page);
    }

    fn a_block_has_more_sequences_than_two_bytes_count() {
        // After eight raw bytes, 0x7f05 matches of three bytes, which take no bits at all.
        let header = [0, 7 << 3, 8 << 3, 0, 0];
        let block = [9 << 3 | 0b101, 0, 0, 0, 255, 5, 0, 0b0101_0100, 0, 0, 0, 1];
        let stored = [&MAGIC[..], &header, &[7; 8], &block].concat();
        let page = Page { stored, content: vec![7; 8 + 3 * 0x7f05], ..Page::default() };
        assert_decodes(&mut Decoder::default(), &page);
    }

    fn each_fault_is_refused() {
        let (matched, coded) = (one_sequence([2, 2, 0], &[0b101]), two_coded_literals(0b101));
        let decoder = &mut Decoder::default();
        for (stored, content) in [(&matched, &b"ababa"[..]), (&coded, &[0, 1])] {
            let page = Page { stored: stored.clone(), content: content.into(), ..Page::default() };
            assert_decodes(decoder, &page);
        }
        let after_both = |last: Vec<u8>| [&matched[..], &coded, &last].concat();
        let with_header = |header: &[u8]| [&matched[..4], header, &matched[6..]].concat();
        for (fault, stored, size) in [
            ("the reserved flag", with_header(&[8, 0]), 5),
            ("a dictionary", with_header(&[1, 0, 9]), 5),
            ("another content size", with_header(&[0x80, 0, 6, 0, 0, 0]), 5),
            ("another checksum", [with_header(&[4, 0]), vec![0; 4]].concat(), 5),
            ("a byte after the frame", [&matched[..], &[0]].concat(), 5),
            ("the reserved block type", changed(matched.clone(), 6, matched[6] | 6), 5),
            ("a block beyond the window", one_sequence([2, 2, 46], &[0, 0b1_0100]), 1029),
            ("the reserved mode", changed(matched.clone(), 13, 0b0101_0101), 5),
            ("no such code", one_sequence([36, 2, 0], &[0b101]), 5),
            ("too few literals", one_sequence([3, 2, 0], &[0b101]), 6),
            ("an offset before the start", one_sequence([2, 2, 0], &[0b110]), 5),
            ("an offset of zero", one_sequence([0, 1, 0], &[0b11]), 5),
            ("a bit left over", one_sequence([2, 2, 0], &[0b1010]), 5),
            ("a bit too few", one_sequence([2, 2, 0], &[0b10]), 5),
            ("no padding", one_sequence([2, 0, 0], &[0]), 5),
            ("no bitstream", one_sequence([2, 0, 0], &[]), 5),
            ("a Huffman bit left over", two_coded_literals(0b1010), 2),
            ("a Huffman bit too few", two_coded_literals(0b10), 2),
            ("no weight of 1", changed(coded.clone(), 13, 0x20), 2),
            ("a byte after no sequences", frame(&[1 << 3, 7, 0, 0]), 1),
            ("another frame's content", after_both(one_sequence([2, 2, 0], &[0b110])), 12),
            ("another frame's FSE tables", after_both(frame(&[16, 7, 7, 1, 0xfc, 0b101])), 12),
            ("another frame's Huffman table", after_both(frame(&[0x23, 0x40, 0, 0b101, 0])), 9),
        ] {
            #[cfg(not(target_arch = "wasm32"))]
            assert_eq!(libzstd(&stored, size), None, "libzstd accepts {fault}");
            assert_eq!(ours(decoder, &stored, size), None, "{fault}");
        }
    }

    fn a_table_description_ends_within_its_block() {
        // This one lacks its last bits, which libzstd 1.6 overlooks.
        let description = [0x03, 0xb2, 0x49, 0x04, 0xd0, 0x14, 0xa5, 0x2b, 0x07, 0xb4, 0x19, 0x04];
        let stored = frame(&[&[14 << 3 | 1, 7, 1, 0b0110_0000, 10], &description[..]].concat());
        let result = Decoder::default().decompress(&stored, 1024, &mut Buffer::default());
        assert_eq!(result, Err(ENDS_EARLY));
    }

    fn damaged_frames_fare_as_in_other_decoders() {
        let decoder = &mut Decoder::default();
        let rng = &mut fastrand::Rng::with_seed(1);
        let pages = (1000..).map(|seed| from_recipe(&recipe(seed)));
        let mut refused = 0;
        for Page { stored, content, .. } in pages.filter(|page| page.content.len() < 20_000).take(100) {
            for _ in 0..30 {
                let position = rng.u32(..stored.len() as u32) as usize;
                // libzstd has a limit of its own on the window, which these two bytes give.
                if [0, 1].iter().any(|back| stored[..position.saturating_sub(*back)].ends_with(&MAGIC)) {
                    continue;
                }
                let damaged = changed(stored.clone(), position, stored[position] ^ 1 << rng.u8(..8));
                let result = ours(decoder, &damaged, content.len());
                refused += usize::from(result.is_none());

                let mut portable = vec![0; content.len()];
                let written = ruzstd::decoding::FrameDecoder::new().decode_all(&damaged, &mut portable);
                let portable = written.is_ok_and(|size| size == content.len()).then_some(portable);
                assert!(result.is_none() || portable.is_none() || result == portable);
                // As it is usually built, libzstd overlooks Huffman streams of the wrong length.
                #[cfg(not(target_arch = "wasm32"))]
                assert!(result == libzstd(&damaged, content.len()) || result.is_none() && portable.is_none());
            }
        }
        assert!((300..2700).contains(&refused), "{refused}");
    }
}
