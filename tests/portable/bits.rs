//! The kernels that have no twin.

use crate::patterns::{bytes, count_set, lengths, masks, picked, spread_out, words};
use fastrand::Rng;
use marquetry::internals::kernel::{bits, gather::gather_fixed, wide};

fn word(bits: &[bool]) -> u64 {
    words(bits).first().copied().unwrap_or(0)
}

tests! {
    fn low_bits() {
        for count in 0..=70 {
            assert_eq!(bits::low_bits(count), word(&vec![true; count]));
        }
    }

    fn load_word_reads_zeros_past_the_end() {
        let data = bytes(&mut Rng::with_seed(1), 20);
        for (len, position) in (0..=20).flat_map(|len| (0..25).map(move |at| (len, at))) {
            let expected = std::array::from_fn(|at| *data[..len].get(position + at).unwrap_or(&0));
            assert_eq!(bits::load_word(&data[..len], position).to_le_bytes(), expected);
        }
        assert_eq!(bits::load_word(&data, usize::MAX), 0);
    }

    fn set_bits_rank_and_select() {
        for mask in masks(&mut Rng::with_seed(2), 64) {
            let positions: Vec<usize> = (0..64).filter(|&at| mask[at]).collect();
            assert_eq!(bits::set_bits(word(&mask)).collect::<Vec<_>>(), positions);
            for at in 0..64 {
                assert_eq!(bits::rank(word(&mask), at) as usize, count_set(&mask[..at]));
                assert_eq!(bits::select(word(&mask), at), *positions.get(at).unwrap_or(&64));
            }
        }
    }

    fn extract_and_deposit() {
        let rng = &mut Rng::with_seed(3);
        for len in 0..=64 {
            let sources = masks(rng, 64);
            for mask in masks(rng, len) {
                for source in &sources {
                    assert_eq!(bits::extract(word(source), word(&mask)), word(&picked(source, &mask)));
                    let expected = word(&spread_out(source, &mask, false));
                    assert_eq!(bits::deposit(word(source), word(&mask)), expected, "{mask:?}");
                }
            }
        }
    }

    fn unpack_longs_of_every_width() {
        let rng = &mut Rng::with_seed(9);
        for (width, first) in (0..=64).flat_map(|width| [0, 3, 8].map(|first| (width, first))) {
            for len in [0, 1, 7, 8, 9, 100] {
                let packed: Vec<u8> = (0..usize::div_ceil((first + len) * width, 8)).map(|_| rng.u8(..)).collect();
                let bit = |at: usize| u64::from(packed[at / 8] >> (at % 8) & 1);
                let value = |index: usize| (0..width).map(|at| bit(index * width + at) << at).sum();
                let mut out = vec![!0; len];
                wide::unpack_longs(&packed, first, width, &mut out);
                assert_eq!(out, (first..first + len).map(value).collect::<Vec<u64>>(), "width {width}");
            }
        }
    }

    fn gather_fixed_of_every_width() {
        let rng = &mut Rng::with_seed(4);
        for (width, count) in (1..=17).flat_map(|width| lengths().map(move |count| (width, count))) {
            let entries: Vec<_> = (0..11).map(|_| bytes(rng, width)).collect();
            let indices: Vec<_> = (0..count).map(|_| rng.u32(..11)).collect();
            let expected: Vec<_> = indices.iter().map(|&index| &*entries[index as usize]).collect();
            let mut out = vec![0; count * width];
            gather_fixed(&entries.concat(), width, &indices, &mut out);
            assert_eq!(out, expected.concat());
        }
    }
}
