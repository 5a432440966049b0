use super::SPARE;
use crate::patterns::{bytes, lengths, offsets};
use crate::support::craft::prefixed;
use fastrand::Rng;
use marquetry::internals::kernel::StringSink;

const BASE: u32 = 1000;
/// On both sides of each length at which a copy changes its way.
const EDGES: [usize; 13] = [0, 1, 15, 16, 17, 31, 32, 33, 64, 65, 511, 512, 513];

fn string(rng: &mut Rng) -> Vec<u8> {
    let len = if rng.bool() { rng.usize(..40) } else { rng.choice(EDGES).unwrap() };
    bytes(rng, len)
}

fn strings(rng: &mut Rng, count: usize) -> Vec<Vec<u8>> {
    (0..count).map(|_| string(rng)).collect()
}

/// Checks that `write(input, sink)` gives the strings, however little both have to spare.
fn assert_writes(input: &[u8], expected: &[Vec<u8>], write: impl Fn(&[u8], StringSink)) {
    let text = expected.concat();
    let expected_ends: Vec<_> = offsets(expected)[1..].iter().map(|end| BASE + end).collect();
    for after_input in SPARE {
        let input = [input, &vec![0xff; after_input]].concat();
        for after_output in SPARE {
            let (mut ends, mut data) =
                (vec![0; expected.len()], vec![0; text.len() + after_output]);
            write(&input, StringSink { base: BASE, ends: &mut ends, data: &mut data });
            assert_eq!(ends, expected_ends);
            assert_eq!(data[..text.len()], text);
        }
    }
}

fn look_up(rng: &mut Rng, entries: &[Vec<u8>], count: usize) -> (Vec<u32>, Vec<Vec<u8>>) {
    let indices = (0..count).map(|_| rng.usize(..entries.len()));
    indices.map(|index| (index as u32, entries[index].clone())).unzip()
}

twin_tests! {
    fn gather_strings() {
        let rng = &mut Rng::with_seed(1);
        for (count, entry_count) in lengths().flat_map(|count| [1, 3, 40].map(|it| (count, it))) {
            let entries = strings(rng, entry_count);
            let (indices, expected) = look_up(rng, &entries, count);
            assert_writes(&entries.concat(), &expected, |input, sink| {
                twin::gather_strings(&offsets(&entries), input, &indices, sink)
            });
        }
    }

    fn gather_uniform() {
        let rng = &mut Rng::with_seed(2);
        for (count, length) in lengths().flat_map(|count| EDGES.map(|it| (count, it))) {
            let entries: Vec<_> = (0..5).map(|_| bytes(rng, length)).collect();
            let (indices, expected) = look_up(rng, &entries, count);
            assert_writes(&entries.concat(), &expected, |input, sink| {
                twin::gather_uniform(length, input, &indices, sink)
            });
        }
    }

    fn split_prefixed() {
        let rng = &mut Rng::with_seed(3);
        for count in lengths() {
            let expected = strings(rng, count);
            let stored: Vec<u8> = expected.iter().flat_map(|string| prefixed(string)).collect();
            assert_writes(&stored, &expected, |input, sink| {
                let progress = twin::split_prefixed(input, sink);
                assert_eq!((progress.strings, progress.input_bytes), (count, stored.len()));
            });
        }
    }

    fn split_prefixed_stops_where_input_or_room_ends() {
        let stored = prefixed(&[7; 10]).repeat(5);
        for (input, room) in (0..=70).flat_map(|input| (0..=50).map(move |room| (input, room))) {
            let sink = StringSink { base: 0, ends: &mut [0; 5], data: &mut vec![0; room] };
            let progress = twin::split_prefixed(&stored[..input], sink);
            let whole = (input / 14).min(room / 10);
            assert_eq!((progress.strings, progress.input_bytes), (whole, whole * 14));
        }
        let sink = StringSink { base: 0, ends: &mut [0], data: &mut [0; 99] };
        assert_eq!(twin::split_prefixed(&[0xff; 99], sink).strings, 0);
    }

    fn join_prefixes() {
        let rng = &mut Rng::with_seed(4);
        for count in lengths().flat_map(|count| [count; 3]) {
            let (mut all, suffixes) = (vec![string(rng)], strings(rng, count));
            let mut shared = Vec::new();
            for suffix in &suffixes {
                let last = &all[all.len() - 1];
                let prefix = last.len().min(string(rng).len());
                shared.push(prefix as u32);
                all.push([&last[..prefix], suffix].concat());
            }
            let added: Vec<_> = suffixes.iter().map(|suffix| suffix.len() as u32).collect();
            assert_writes(&suffixes.concat(), &all[1..], |input, sink| {
                twin::join_prefixes((&shared, &added), input, &all[0], sink)
            });
        }
    }
}
