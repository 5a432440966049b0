//! The hybrid encoding over mixed runs, read with pauses anywhere.

use crate::buffers::assert_validity;
use crate::patterns::numbers;
use crate::support::craft::{pack, packed_run, repeated_run, varint};
use fastrand::Rng;
use marquetry::internals::buffer::Validity;
use marquetry::internals::encoding::HybridDecoder;
use marquetry::internals::error::Code;

/// The runs follow one byte of something else. The last may lack its padding.
fn mixed_runs(rng: &mut Rng, width: usize) -> (Vec<u8>, Vec<u32>) {
    let (mut bytes, mut values) = (vec![0xff], Vec::new());
    for _ in 0..rng.usize(1..8) {
        let len = if rng.bool() { rng.usize(..12) } else { rng.usize(..150) };
        if rng.bool() {
            let value = numbers(rng, 1, width)[0];
            bytes.extend(repeated_run(value, len, width));
            values.extend(vec![value; len]);
        } else {
            let run = numbers(rng, len.next_multiple_of(8), width);
            bytes.extend(packed_run(&run, width));
            values.extend(run);
        }
    }
    if rng.bool() {
        let len = rng.usize(1..24);
        let run = numbers(rng, len, width);
        bytes.extend([varint(len.div_ceil(8) as u64 * 2 + 1), pack(&run, width)].concat());
        values.extend(run);
    }
    (bytes, values)
}

/// Calls `check(runs, bytes, expected)` for each stretch between two pauses.
fn for_each_stretch(
    width: usize,
    cases: u64,
    mut check: impl FnMut(&mut HybridDecoder, &[u8], &[u32]),
) {
    for seed in 0..cases {
        let rng = &mut Rng::with_seed(seed << 8 | width as u64);
        let (bytes, values) = mixed_runs(rng, width);
        for longest in [1, 20, 1000] {
            let (mut runs, mut rest) = (HybridDecoder::new(1, width), &values[..]);
            while !rest.is_empty() {
                let count = rng.usize(1..=longest).min(rest.len());
                check(&mut runs, &bytes, rest.split_off(..count).unwrap());
            }
        }
    }
}

tests! {
    fn words() {
        for width in 0..=32 {
            for_each_stretch(width, 20, |runs, bytes, expected| {
                let mut out = vec![!0; expected.len() + bytes.len() % 2 * 16];
                let largest = runs.read_words(bytes, &mut out, expected.len()).unwrap();
                assert_eq!(&out[..expected.len()], expected, "width {width}");
                assert_eq!(Some(&largest), expected.iter().max());
            });
        }
    }

    fn bytes() {
        for width in 0..=8 {
            for_each_stretch(width, 30, |runs, bytes, expected| {
                let mut out = vec![!0; expected.len() + bytes.len() % 2 * 64];
                let (floor, ceiling) = runs.read_bytes(bytes, &mut out, expected.len()).unwrap();
                for (&found, &expected) in out.iter().zip(expected) {
                    assert_eq!(u32::from(found), expected, "width {width}");
                    assert!((floor..=ceiling).contains(&found));
                }
            });
        }
    }

    fn validity() {
        let (mut found, mut all) = (Validity::default(), Vec::new());
        for_each_stretch(1, 60, |runs, bytes, expected| {
            runs.read_validity(bytes, &mut found, expected.len()).unwrap();
            all.extend(expected.iter().map(|&level| level == 1));
            if all.len() > 200 {
                assert_validity(&std::mem::take(&mut found), &std::mem::take(&mut all));
            }
        });
    }

    fn reading_past_the_last_run_is_corrupt() {
        for bytes in [repeated_run(5, 8, 3), packed_run(&[5u8; 8], 3), vec![], vec![18], vec![0; 9]] {
            let outcome = HybridDecoder::new(0, 3).read_words(&bytes, &mut [0; 9], 9);
            assert_eq!(outcome.unwrap_err().code, Code::Corrupt);
        }
    }
}
