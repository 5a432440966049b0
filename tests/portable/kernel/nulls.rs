use crate::patterns::{bytes, count_set, lengths, masks, offsets, picked, spread_out, words};
use fastrand::Rng;

/// Calls `check(width, mask, data)`, where the data has a value for each bit.
fn for_each_case(mut check: impl FnMut(usize, &[bool], Vec<u8>)) {
    let rng = &mut Rng::with_seed(1);
    for len in lengths() {
        for mask in masks(rng, len) {
            for width in [1, 2, 3, 4, 8, 12, 16, 32] {
                check(width, &mask, bytes(rng, len * width));
            }
        }
    }
}

twin_tests! {
    fn spread() {
        for_each_case(|width, mask, mut slots| {
            let values: Vec<&[u8]> = slots.chunks(width).collect();
            let expected = spread_out(&values, mask, &[0; 32][..width]).concat();
            twin::spread(&mut slots, width, &words(mask), count_set(mask));
            assert_eq!(slots, expected, "width {width}, {mask:?}");
        });
    }

    fn spread_offsets() {
        let rng = &mut Rng::with_seed(2);
        for len in lengths() {
            for mask in masks(rng, len) {
                let dense: Vec<_> = (0..count_set(&mask)).map(|_| vec![0; rng.usize(..9)]).collect();
                let mut found = offsets(&dense);
                found.resize(len + 1, 0xdead_beef);
                twin::spread_offsets(&mut found, &words(&mask), dense.len());
                assert_eq!(found, offsets(&spread_out(&dense, &mask, Vec::new())), "{mask:?}");
            }
        }
    }

    fn compact() {
        for_each_case(|width, mask, mut values| {
            let expected = picked(&values.chunks(width).collect::<Vec<_>>(), mask).concat();
            let kept = twin::compact(&mut values, width, &words(mask));
            assert_eq!(values[..kept * width], expected, "width {width}, {mask:?}");
        });
    }
}
