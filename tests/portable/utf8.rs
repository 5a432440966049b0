//! UTF-8 validation, which leaves out ASCII and works in pieces, against the standard library's.

use fastrand::Rng;
use marquetry::internals::kernel::utf8::is_valid;

const SNIPPETS: [&[u8]; 9] = [
    "é".as_bytes(),
    "東".as_bytes(),
    "😀".as_bytes(),
    "😀é".as_bytes(),
    b"\xc3",
    b"\xa9",
    b"\xf0\x9f\x98",
    b"\xf0\x9f\x98\x80\x80",
    b"\xed\xa0\x80",
];

tests! {
    fn a_character_anywhere_around_an_edge() {
        for snippet in SNIPPETS {
            for start in [16, 4080, 4096, 8192].into_iter().flat_map(|edge| edge - 8..edge + 4) {
                let mut text = vec![b'a'; 9000];
                text[start..][..snippet.len()].copy_from_slice(snippet);
                assert_eq!(is_valid(&text), str::from_utf8(&text).is_ok(), "{snippet:?} at {start}");
            }
        }
    }

    fn ascii_between_two_halves_of_a_character() {
        for gap in [16, 32, 48, 4080] {
            let mut text = vec![b'a'; 9000];
            (text[15], text[16 + gap]) = (0xc3, 0xa9);
            assert!(!is_valid(&text), "{gap} bytes apart");
        }
    }

    fn random_text_of_any_density() {
        let rng = &mut Rng::with_seed(1);
        for case in 0..300 {
            let mut text = Vec::new();
            while text.len() < 10_000 {
                text.extend(vec![b'a'; rng.usize(..2 << (case % 9))]);
                text.extend(SNIPPETS[rng.usize(..4)]);
            }
            assert!(is_valid(&text));
            let position = rng.usize(..text.len());
            text[position] = rng.u8(..);
            assert_eq!(is_valid(&text), str::from_utf8(&text).is_ok(), "case {case}");
        }
    }
}
