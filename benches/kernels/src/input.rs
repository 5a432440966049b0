use fastrand::Rng;
use std::ops::Range;

pub const COUNT: usize = marquetry::internals::encoding::BLOCK;
const ENTRIES: u32 = 1000;

pub struct Input {
    pub random: Vec<u8>,
    pub text: Vec<u8>,
    /// Three in four are set.
    pub bits: Vec<u64>,
    pub ones: usize,
    /// Of 8 to 39 values.
    pub runs: Vec<Range<usize>>,
    /// Of entries of 4 to 27 bytes.
    pub offsets: Vec<u32>,
    pub indices: Vec<u32>,
    pub prefixed: Vec<u8>,
    /// Of strings of 24 bytes.
    pub prefixes: Vec<u32>,
    pub suffixes: Vec<u32>,
    pub out: Vec<u8>,
    pub words: Vec<u32>,
    pub masks: Vec<u64>,
}

impl Input {
    pub fn new() -> Self {
        let mut rng = Rng::with_seed(1);
        let bits: Vec<u64> = (0..COUNT / 64).map(|_| rng.u64(..) | rng.u64(..)).collect();
        let prefixes: Vec<u32> = (0..COUNT).map(|_| rng.u32(12..24)).collect();
        let run_edges: Vec<usize> = rising(&mut rng, 8..40)
            .map(|edge| edge as usize)
            .take_while(|&edge| edge < COUNT)
            .chain([COUNT])
            .collect();
        let prefixed_string =
            |length: u32| [&length.to_le_bytes()[..], &[b'a'; 32][..length as usize]].concat();
        Self {
            random: (0..16 * COUNT).map(|_| rng.u8(..)).collect(),
            text: (0..32 * COUNT).map(|_| rng.u8(b'a'..=b'z')).collect(),
            ones: bits.iter().map(|word| word.count_ones() as usize).sum(),
            bits,
            runs: run_edges.windows(2).map(|pair| pair[0]..pair[1]).collect(),
            offsets: rising(&mut rng, 4..28).take(ENTRIES as usize + 1).collect(),
            indices: (0..COUNT).map(|_| rng.u32(..ENTRIES)).collect(),
            prefixed: (0..COUNT).flat_map(|_| prefixed_string(rng.u32(4..28))).collect(),
            suffixes: prefixes.iter().map(|prefix| 24 - prefix).collect(),
            prefixes,
            out: vec![0; 32 * COUNT],
            words: vec![0; 2 * COUNT],
            masks: vec![0; COUNT / 64],
        }
    }
}

fn rising(rng: &mut Rng, steps: Range<u32>) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(0), move |last| Some(last + rng.u32(steps.clone())))
}
