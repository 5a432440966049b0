//! The kernels that go straight through a block.

use super::SPARE;
use crate::patterns::{bytes, lengths, numbers, words};
use fastrand::Rng;

twin_tests! {
    fn is_ascii() {
        for len in lengths().chain([384]) {
            for start in [0, 1, 9] {
                let mut text = [vec![0x80; start], vec![0x7f; len], vec![0x80]].concat();
                let text = &mut text[start..][..len];
                assert!(twin::is_ascii(text));
                for position in 0..len {
                    text[position] = 0x80;
                    assert!(!twin::is_ascii(text), "byte {position} of {len}");
                    text[position] = 0;
                }
            }
        }
    }

    fn drop_ascii() {
        let rng = &mut Rng::with_seed(5);
        for len in lengths() {
            let byte = |_| if rng.u8(..24) == 0 { rng.u8(0x80..) } else { rng.u8(..0x80) };
            let text: Vec<u8> = (0..16 * len).map(byte).collect();
            let blocks = text.as_chunks::<16>().0;
            let is_needed = |at: &usize| !text[(16 * at).saturating_sub(1)..16 * at + 16].is_ascii();
            let expected: Vec<_> = (0..len).filter(is_needed).map(|at| blocks[at]).collect();
            let mut out = vec![[0; 16]; len];
            let kept = twin::drop_ascii(blocks, &mut out);
            assert_eq!(out[..kept], expected);
        }
    }

    fn largest() {
        for len in lengths() {
            assert_eq!(twin::largest(&vec![0; len]), 0);
            for position in 0..len {
                let mut words = vec![i32::MAX as u32; len];
                words[position] += 1;
                assert_eq!(twin::largest(&words), 1 << 31, "word {position} of {len}");
            }
        }
    }

    fn mask_at_least() {
        let rng = &mut Rng::with_seed(1);
        for len in lengths() {
            for threshold in [0, 1, 2, 127, 128, 129, 255u8] {
                let near = |_| threshold.wrapping_add_signed(rng.i8(-2..=2));
                for levels in [(0..len).map(near).collect(), bytes(rng, len)] {
                    let expected: Vec<_> = levels.iter().map(|&level| level >= threshold).collect();
                    let mut out = vec![!0; len.div_ceil(64)];
                    twin::mask_at_least(&levels, threshold, &mut out);
                    assert_eq!(out, words(&expected), "{levels:?} against {threshold}");
                }
            }
        }
    }

    fn fill() {
        for count in lengths().chain([1023, 1024, 1025, 2048]) {
            for (start, spare) in [0, 1, 3].into_iter().flat_map(|at| SPARE.map(|it| (at, it))) {
                let end = start + count + spare;
                let mut words = vec![1; end + 1];
                twin::fill_words(&mut words[start..end], count, 0x8123_4567);
                assert_eq!(words[..start], vec![1; start]);
                assert_eq!(words[start..][..count], vec![0x8123_4567; count]);
                assert_eq!(words[end], 1);
            }
        }
    }

    fn interleave() {
        let rng = &mut Rng::with_seed(2);
        for width in (1..=9).chain([12, 16]) {
            for (len, first, after) in lengths().flat_map(|len| [(len, 0, 0), (len, 3, 0), (len, 17, 5)]) {
                let stride = first + len + after;
                let values = bytes(rng, stride * width);
                let stream = |byte| values.iter().copied().skip(byte).step_by(width);
                let streams: Vec<u8> = (0..width).flat_map(stream).collect();
                let mut out = vec![0xa5; len * width];
                twin::interleave(&streams[first..], stride, width, &mut out);
                assert_eq!(out, values[first * width..][..len * width], "width {width}, {len} values");
            }
        }
    }

    fn widen_big_endian() {
        let rng = &mut Rng::with_seed(4);
        for width in 1..=16 {
            for (len, spare) in lengths().flat_map(|len| SPARE.map(|spare| (len, spare))) {
                let values = bytes(rng, len * width + spare);
                let mut out = vec![[0xa5; 16]; len];
                twin::widen_big_endian(&values, width, &mut out);
                for (wide, value) in out.iter().zip(values.chunks(width)) {
                    let mut expected: Vec<u8> = value.iter().rev().copied().collect();
                    expected.resize(16, if value[0] < 0x80 { 0 } else { 0xff });
                    assert_eq!(wide[..], expected, "{value:?}");
                }
            }
        }
    }

    fn prefix_sum() {
        let rng = &mut Rng::with_seed(3);
        for len in lengths() {
            for width in [0, 3, 32] {
                let (mut values, step, start) = (numbers(rng, len, width), rng.u32(..), rng.u32(..));
                let sum = |count: usize| {
                    let deltas: u64 = values[..count].iter().map(|&delta| u64::from(delta)).sum();
                    (u64::from(start) + count as u64 * u64::from(step) + deltas) as u32
                };
                let (expected, last) = ((1..=len).map(sum).collect::<Vec<_>>(), sum(len));
                assert_eq!(twin::prefix_sum(&mut values, step, start), last);
                assert_eq!(values, expected);
            }
        }
    }
}
