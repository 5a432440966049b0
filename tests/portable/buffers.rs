//! Bitmaps, validity and values, against plain vectors that undergo the same operations.

use crate::patterns::{bitmap, bytes, count_set, lengths, masks, picked, spread_out, words};
use crate::support::craft::pack;
use fastrand::Rng;
use marquetry::internals::buffer::{Bitmap, Layout, Validity, Values};

fn any_mask(rng: &mut Rng, len: usize) -> Vec<bool> {
    let masks = masks(rng, len);
    rng.choice(masks).unwrap()
}

/// A mask with `count` set bits.
fn mask_around(rng: &mut Rng, count: usize) -> Vec<bool> {
    let mut mask = vec![true; count];
    for _ in 0..rng.usize(..4) {
        let at = rng.usize(..=mask.len());
        mask.splice(at..at, vec![false; rng.choice([1, 2, 70]).unwrap()]);
    }
    mask
}

fn assert_bitmap(found: &Bitmap, expected: &[bool]) {
    assert_eq!((found.len(), found.count_ones()), (expected.len(), count_set(expected)));
    assert_eq!(found.words(), words(expected));
    assert_eq!(found.bytes(), pack(expected, 1));
}

pub fn assert_validity(found: &Validity, expected: &[bool]) {
    let valid = count_set(expected);
    assert_eq!((found.len(), found.valid_count()), (expected.len(), valid));
    assert_eq!(found.null_count(), expected.len() - valid);
    assert_eq!(found.bits().is_none(), valid == expected.len(), "bits exist only with a null");
    if let Some(bits) = found.bits() {
        assert_bitmap(bits, expected);
    }
    assert_eq!((0..found.len()).map(|slot| found.is_valid(slot)).collect::<Vec<_>>(), expected);
}

tests! {
    fn bitmap_under_random_operations() {
        let rng = &mut Rng::with_seed(1);
        let (mut found, mut expected) = (Bitmap::default(), Vec::new());
        for _ in 0..1500 {
            let len = rng.usize(1..=64);
            match rng.u8(..5) {
                0 => {
                    let bits = any_mask(rng, len);
                    found.push_word(words(&bits)[0], len).unwrap();
                    expected.extend(bits);
                }
                1 => {
                    let (bit, count) = (rng.bool(), rng.usize(..200));
                    found.push_run(bit, count).unwrap();
                    expected.extend(vec![bit; count]);
                }
                2 => {
                    let (bits, start) = (any_mask(rng, 200), rng.usize(..=200));
                    let range = start..rng.usize(start..=200);
                    found.push_range(&bitmap(&bits), range.clone()).unwrap();
                    expected.extend(&bits[range]);
                }
                3 => {
                    let mask = mask_around(rng, expected.len());
                    found = found.spread(&bitmap(&mask)).unwrap();
                    expected = spread_out(&expected, &mask, false);
                }
                _ => {
                    found.truncate(2 * len - 2);
                    expected.truncate(2 * len - 2);
                }
            }
            assert_bitmap(&found, &expected);
        }
    }

    fn bitmap_look_ups() {
        let rng = &mut Rng::with_seed(2);
        for mask in lengths().flat_map(|len| masks(rng, len)) {
            let found = bitmap(&mask);
            for start in [0, 1, 63, 64, 65, 130].into_iter().filter(|&start| start <= mask.len()) {
                assert_eq!(found.word_at(start), *words(&mask[start..]).first().unwrap_or(&0));
                for rank in [0, 1, 30, 64, 100] {
                    let expected = (start..mask.len()).filter(|&at| mask[at]).nth(rank);
                    assert_eq!(found.find_one(start, rank), expected);
                }
            }
        }
    }

    fn validity_under_random_operations() {
        let rng = &mut Rng::with_seed(3);
        let (mut found, mut expected) = (Validity::default(), Vec::new());
        for _ in 0..2500 {
            let len = rng.usize(1..=64);
            let mut mask = |len| if rng.bool() { vec![true; len] } else { any_mask(rng, len) };
            let (short, long) = (mask(len), mask(200));
            match rng.u8(..6) {
                0 => {
                    found.push_word(words(&short)[0], len).unwrap();
                    expected.extend(short);
                }
                1 => {
                    found.push_run(short[0], 2 * len - 2).unwrap();
                    expected.extend(vec![short[0]; 2 * len - 2]);
                }
                2 => {
                    let (first, count) = (len - 1, rng.usize(..=130));
                    found.push_packed(&pack(&long, 1), first, count).unwrap();
                    expected.extend(&long[first..][..count]);
                }
                3 => {
                    let mask = mask_around(rng, expected.len());
                    found.spread(&bitmap(&mask)).unwrap();
                    expected = spread_out(&expected, &mask, false);
                }
                4 => {
                    let kept = rng.usize(..=expected.len());
                    assert_validity(&found.split_off(kept).unwrap(), &expected.split_off(kept));
                }
                _ => {
                    found.clear();
                    expected.clear();
                }
            }
            assert_validity(&found, &expected);
        }
    }

    fn values_under_random_operations() {
        let rng = &mut Rng::with_seed(4);
        for width in [None, Some(1), Some(4), Some(8), Some(11)] {
            let mut found = Values::new(width.map_or(Layout::Variable, Layout::Fixed));
            let mut expected = Vec::new();
            for _ in 0..300 {
                let some = rng.usize(..=expected.len());
                match rng.u8(..5) {
                    0 => {
                        let keep = any_mask(rng, some);
                        found.retain_last(&bitmap(&keep));
                        let last = expected.split_off(expected.len() - some);
                        expected.extend(picked(&last, &keep));
                    }
                    1 => {
                        let mask = mask_around(rng, expected.len());
                        found.spread(&bitmap(&mask)).unwrap();
                        expected = spread_out(&expected, &mask, vec![0; width.unwrap_or(0)]);
                    }
                    2 => {
                        let rest = found.split_off(some).unwrap();
                        assert_eq!(rest.iter().collect::<Vec<_>>(), expected.split_off(some));
                    }
                    _ => {
                        for _ in 0..rng.usize(..100) {
                            let len = width.unwrap_or(rng.usize(..9));
                            expected.push(bytes(rng, len));
                            found.push(&expected[expected.len() - 1]).unwrap();
                        }
                    }
                }
                assert_eq!(found.iter().collect::<Vec<_>>(), expected);
            }
        }
    }
}
