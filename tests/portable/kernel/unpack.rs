use super::SPARE;
use crate::patterns::{lengths, numbers};
use crate::support::craft::pack;
use fastrand::Rng;

/// Calls `check(packed, first, expected)`. What surrounds the expected values has all bits set.
fn for_each_case(width: usize, mut check: impl FnMut(&[u8], usize, &[u32])) {
    let rng = &mut Rng::with_seed(width as u64);
    for first in (0..=9).chain([16, 29]) {
        for len in lengths().filter(|&len| len < 130) {
            // Often far below the width, so that a largest value taken from outside shows.
            let used = if rng.bool() { width } else { width / 2 };
            let expected = numbers(rng, len, used);
            let mut packed = pack(&[&vec![!0; first], &*expected, &[!0; 8]].concat(), width);
            for spare in SPARE.into_iter().rev() {
                packed.resize(((first + len) * width).div_ceil(8) + spare, 0xff);
                check(&packed, first, &expected);
            }
        }
    }
}

twin_tests! {
    fn words_of_every_width() {
        for width in 0..=32 {
            for_each_case(width, |packed, first, expected| {
                let mut out = vec![0xdead_beef; expected.len()];
                let largest = twin::unpack_words(packed, first, width, &mut out);
                assert_eq!(out, expected, "width {width}, first {first}");
                assert_eq!(largest, *expected.iter().max().unwrap_or(&0), "width {width}");
            });
        }
    }

    fn the_largest_word_is_found_in_every_lane() {
        for width in 1..=32 {
            for position in 0..27 {
                let mut values = [0u32; 27];
                values[position] = 1 << (width - 1);
                let packed = [pack(&values, width), vec![0; 64]].concat();
                assert_eq!(twin::unpack_words(&packed, 0, width, &mut [0; 27]), values[position]);
            }
        }
    }

    fn bytes_of_every_width() {
        for width in 0..=8 {
            for_each_case(width, |packed, first, expected| {
                for spare in SPARE {
                    let mut out = vec![0xa5; expected.len() + spare];
                    twin::unpack_bytes(packed, first, width, &mut out, expected.len());
                    let found: Vec<u32> = out[..expected.len()].iter().map(|&it| it.into()).collect();
                    assert_eq!(found, expected, "width {width}, first {first}");
                }
            });
        }
    }

    fn input_past_the_end_reads_as_zero() {
        let expected: Vec<u8> = (0..100).map(|at| if at < 40 { 15 } else { 0 }).collect();
        let (mut words, mut bytes) = ([9; 100], [9; 100]);
        twin::unpack_words(&[0xff; 20], 0, 4, &mut words);
        twin::unpack_bytes(&[0xff; 20], 0, 4, &mut bytes, 100);
        assert_eq!(words.map(|word| word as u8), *expected);
        assert_eq!(bytes, *expected);
        assert_eq!(twin::unpack_words(&[0xff; 20], 200, 4, &mut words), 0);
    }
}
