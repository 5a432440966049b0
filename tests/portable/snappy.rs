//! The Snappy kernel and its twin, `snap`: built streams against the format's definition, and
//! random and damaged ones against each other.

use crate::patterns::bytes;
use crate::support::snappy::{Elements, can_copy, from_recipe};
use fastrand::Rng;

type Decoder = fn(&[u8], &mut [u8]) -> bool;

const TWINS: &[Decoder] = &[
    |input, out| snap::raw::Decoder::new().decompress(input, out) == Ok(out.len()),
    #[cfg(target_arch = "wasm32")]
    |input, out| marquetry::internals::kernel::simd128::snappy::decompress(input, out).is_some(),
];

/// What the twins agree on. Neither may write outside its output.
fn decode(input: &[u8], size: usize) -> Option<Vec<u8>> {
    const GUARD: [u8; 128] = [0xa5; 128];
    let mut results = TWINS.iter().map(|decompress| {
        let mut memory = vec![GUARD[0]; size + 2 * GUARD.len()];
        let is_valid = decompress(input, &mut memory[GUARD.len()..][..size]);
        assert!(memory.starts_with(&GUARD) && memory.ends_with(&GUARD), "{input:?}");
        is_valid.then(|| memory[GUARD.len()..][..size].to_vec())
    });
    let first = results.next().unwrap();
    assert!(results.all(|other| other == first), "the twins differ on {input:?}");
    first
}

/// Elements, with the output that the format defines for them.
#[derive(Clone, Default)]
struct Case {
    elements: Elements,
    expected: Vec<u8>,
}

impl Case {
    fn literal(mut self, bytes: &[u8], width: usize) -> Self {
        self.elements.literal(bytes, width);
        self.expected.extend(bytes);
        self
    }

    fn copy(mut self, offset: usize, len: usize, width: usize) -> Self {
        self.elements.copy(offset, len, width);
        for _ in 0..len {
            self.expected.push(self.expected[self.expected.len() - offset]);
        }
        self
    }

    /// Short elements. Over 33 of them make the kernel parse ahead.
    fn text(self, rng: &mut Rng, pairs: usize) -> Self {
        (0..pairs).fold(self, |case, _| {
            let (new, len) = (rng.usize(6..=9), rng.usize(4..=6));
            let case = case.literal(&bytes(rng, new), 0);
            let offset = rng.usize(len..=case.expected.len().min(2047));
            case.copy(offset, len, rng.usize(1..=2))
        })
    }

    /// 64-bit values with `new` new bytes each, which the kernel merges.
    fn words(self, rng: &mut Rng, new: usize, count: usize) -> Self {
        let first = self.literal(&bytes(rng, 8), 0);
        (0..count).fold(first, |case, _| {
            case.literal(&bytes(rng, new), 0).copy(8, 8 - new, rng.usize(1..=2))
        })
    }

    fn stream(&self) -> Vec<u8> {
        self.elements.stream(self.expected.len())
    }

    #[track_caller]
    fn check(&self) {
        let stream = self.stream();
        assert!(
            decode(&stream, self.expected.len()).as_ref() == Some(&self.expected),
            "{stream:?}"
        );
    }
}

/// Beginnings after which the next element meets each of the kernel's decoders.
fn beginnings(rng: &mut Rng) -> [Case; 3] {
    let start = Case::default();
    [
        start.clone().literal(&bytes(rng, 90), 1),
        start.clone().text(rng, 20),
        start.words(rng, 2, 20),
    ]
}

/// Checks the last element of `case` at the very end, and far from it.
#[track_caller]
fn check_last(case: Case, filler: &[u8]) {
    case.check();
    case.literal(&filler[..150], 1).check();
}

tests! {
    fn literals_in_every_form() {
        let rng = &mut Rng::with_seed(1);
        let noise = bytes(rng, 70_000);
        for beginning in beginnings(rng).into_iter().chain([Case::default()]) {
            for len in (1..=82).chain([255, 256, 257, 2047, 65_536, 65_537]) {
                let least = [60, 1 << 8, 1 << 16].iter().filter(|&&most| len > most).count();
                for width in least..=4 {
                    check_last(beginning.clone().literal(&noise[200..][..len], width), &noise);
                }
            }
        }
    }

    fn copies_of_every_length_and_period() {
        let rng = &mut Rng::with_seed(2);
        let noise = bytes(rng, 150);
        for beginning in beginnings(rng) {
            for offset in (1..=34).chain([47, 48, 63, 64, 65, beginning.expected.len()]) {
                for (len, width) in (1..=64).flat_map(|len| [(len, 1), (len, 2), (len, 4)]) {
                    if can_copy(offset, len, width) {
                        check_last(beginning.clone().copy(offset, len, width), &noise);
                    }
                }
            }
        }
    }

    fn far_offsets() {
        let rng = &mut Rng::with_seed(3);
        let noise = bytes(rng, 70_000);
        let far = Case::default().literal(&noise, 3);
        let by_tag = (1..8).flat_map(|high| [high << 8, (high << 8) + 255]);
        for beginning in [far.clone(), far.clone().text(rng, 20), far.words(rng, 1, 20)] {
            let mut case = beginning;
            for offset in by_tag.clone().chain([2048, 32_767, 32_768, 65_535, 65_536, 70_000]) {
                for (len, width) in (4..12).chain([1, 16, 17, 64]).flat_map(|len| [(len, 1), (len, 2), (len, 4)]) {
                    if can_copy(offset, len, width) {
                        case = case.literal(&noise[len..][..1], 0).copy(offset, len, width);
                    }
                }
            }
            check_last(case, &noise);
        }
    }

    fn every_distance_from_the_ends() {
        let rng = &mut Rng::with_seed(4);
        let noise = bytes(rng, 16);
        let [_, text, words] = beginnings(rng);
        // Each of these runs out of input or of output at its own pace.
        let steps: [&dyn Fn(Case) -> Case; 5] = [
            &|case| case.literal(&noise, 0),
            &|case| case.literal(&noise[..1], 0),
            &|case| case.copy(16, 16, 2),
            &|case| case.literal(&noise[..4], 0).copy(8, 4, 2),
            &|case| case.literal(&noise[..1], 0).copy(8, 7, 1),
        ];
        for (beginning, step) in [text, words].iter().flat_map(|case| steps.map(|step| (case, step))) {
            let mut case = beginning.clone();
            for _ in 0..100 {
                case = step(case);
                case.check();
                (1..=16).for_each(|last| case.clone().literal(&noise[..last], 0).check());
            }
            // Only in an invalid stream does the output end while much input is left.
            for claim in beginning.expected.len()..case.expected.len() {
                assert_eq!(decode(&case.elements.stream(claim), claim), None);
            }
        }
    }

    fn offsets_outside_the_output_are_refused() {
        let rng = &mut Rng::with_seed(5);
        for beginning in beginnings(rng).into_iter().chain([Case::default()]) {
            // After this literal, a copy of 6 is the rest of a 64-bit value.
            for case in [beginning.clone(), beginning.literal(b"ab", 0)] {
                let size = case.expected.len();
                for offset in [0, size + 1, 2047, 65_535, 1 << 31, u32::MAX as usize] {
                    for (len, width) in [1, 6, 16, 64].into_iter().flat_map(|len| [(len, 1), (len, 2), (len, 4)]) {
                        if can_copy(offset, len, width) {
                            let mut elements = case.elements.clone();
                            elements.copy(offset, len, width).literal(&[7; 150], 1);
                            assert_eq!(decode(&elements.stream(elements.size), elements.size), None);
                        }
                    }
                }
            }
        }
    }

    fn false_lengths_are_refused() {
        let rng = &mut Rng::with_seed(6);
        for case in [Case::default().text(rng, 50), Case::default().words(rng, 3, 60)] {
            let case = case.copy(1, 64, 2).copy(9, 9, 4).literal(&[1; 70], 4);
            let (stream, size) = (case.stream(), case.expected.len());
            for claim in (0..size + 100).filter(|&claim| claim != size) {
                assert_eq!(decode(&case.elements.stream(claim), claim), None);
                assert_eq!(decode(&case.elements.stream(claim), size), None);
                assert_eq!(decode(&stream, claim), None);
            }
            for cut in 0..stream.len() {
                assert_eq!(decode(&stream[..cut], size), None);
            }
            // With 1 added, the first of these lengths is 0 in 32 bits.
            for len in [u32::MAX, u32::MAX - 1, u32::MAX - 15, 1 << 31] {
                let stream = [&stream[..], &[0xfc], &len.to_le_bytes()].concat();
                assert_eq!(decode(&stream, size), None);
            }
        }
    }

    fn preambles() {
        assert_eq!(decode(&[0], 0), Some(vec![]));
        assert_eq!(decode(&[0x81, 0x80, 0x80, 0x80, 0, 0, 7], 1), Some(vec![7]));
        // Six bytes, and a length that is 1 in 32 bits.
        assert_eq!(decode(&[0x81, 0x80, 0x80, 0x80, 0x80, 0, 0, 7], 1), None);
        assert_eq!(decode(&[0x81, 0x80, 0x80, 0x80, 0x10, 0, 7], 1), None);
    }

    fn pages_of_several_blocks() {
        let rng = &mut Rng::with_seed(7);
        let mut case = Case::default().text(rng, 7000);
        for new in 1..=4 {
            case = case.words(rng, new, 5000).text(rng, 3);
        }
        case.check();
        let recompressed = snap::raw::Encoder::new().compress_vec(&case.expected).unwrap();
        assert!(decode(&recompressed, case.expected.len()) == Some(case.expected));
    }

    fn random_streams() {
        let rng = &mut Rng::with_seed(8);
        let mut valid = 0;
        for _ in 0..2000 {
            let mut recipe = bytes(rng, 1600);
            // Some streams keep to a few kinds of element, so that the kernel stays in one loop.
            let (cleared, set) = *rng.choice(&[(0, 0), (0xe5, 0), (0x1d, 0), (0x18, 6)]).unwrap();
            recipe.iter_mut().step_by(4).skip(1).for_each(|choice| *choice = *choice & !cleared | set);
            let (stream, size) = from_recipe(&recipe);
            valid += usize::from(decode(&stream, size).is_some());
        }
        assert!((800..1600).contains(&valid), "{valid}");
    }
}
