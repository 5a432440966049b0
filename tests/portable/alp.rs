//! ALP pages built by the specification, with any exponents and widths.

use crate::flat::{refusal, values};
use crate::patterns::bytes;
use crate::support::craft::*;
use fastrand::Rng;
use marquetry::internals::error::Code;

/// 1500, NaN, 2500 and 333.5, as pyarrow reads it too.
const KNOWN_PAGE: &str = "00000a04000000 04000000 04030100 070d000000000000 0f 91adc85628150000 \
    0100 000000000000f87f";

fn known_page() -> Vec<u8> {
    let digits = KNOWN_PAGE.replace(' ', "");
    let byte = |at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap();
    (0..digits.len()).step_by(2).map(byte).collect()
}

fn file(physical: i64, rows: usize, body: &[u8]) -> OneColumn {
    OneColumn::new(REQUIRED, physical, rows, data_page(rows, ALP, body))
}

/// The powers of ten come from the standard library's parser.
fn decode(integer: u64, size: usize, exponent: u8, factor: u8) -> Vec<u8> {
    let (up, down) = (format!("1e{factor}"), format!("1e-{exponent}"));
    if size == 4 {
        let [up, down] = [up, down].map(|text| text.parse::<f32>().unwrap());
        (integer as i32 as f32 * up * down).to_le_bytes().into()
    } else {
        let [up, down] = [up, down].map(|text| text.parse::<f64>().unwrap());
        (integer as i64 as f64 * up * down).to_le_bytes().into()
    }
}

/// A vector of floats of `size` bytes: as it is stored, and its values.
fn vector(rng: &mut Rng, size: usize, len: usize, width: usize) -> (Vec<u8>, Vec<u8>) {
    let exponent = rng.u8(..=if size == 4 { 10 } else { 18 });
    let (factor, base) = (rng.u8(..=exponent), (rng.i64(..) >> rng.u8(..64)) as u64);
    let deltas: Vec<u64> = (0..len).map(|_| (rng.u128(..) % (1 << width)) as u64).collect();
    let value = |delta: &u64| decode(base.wrapping_add(*delta), size, exponent, factor);
    let mut values: Vec<_> = deltas.iter().map(value).collect();
    let percent = rng.choice([0, 20, 100]).unwrap();
    let exceptions: Vec<usize> = (0..len).filter(|_| rng.u8(..100) < percent).collect();

    let mut stored = vec![exponent, factor];
    stored.extend((exceptions.len() as u16).to_le_bytes());
    stored.extend([&base.to_le_bytes()[..size], &[width as u8], &pack(&deltas, width)].concat());
    stored.extend(exceptions.iter().flat_map(|&position| (position as u16).to_le_bytes()));
    for position in exceptions {
        values[position] = bytes(rng, size);
        stored.extend(&values[position]);
    }
    (stored, values.concat())
}

tests! {
    fn a_known_vector() {
        let expected = [1500.0, f64::NAN, 2500.0, 333.5].map(f64::to_le_bytes).concat();
        assert_eq!(values(&file(DOUBLE, 4, &known_page()), 4), expected);
    }

    fn a_vector_of_every_width_with_exceptions() {
        let rng = &mut Rng::with_seed(1);
        for (physical, size, log_len) in [(FLOAT, 4, 3), (FLOAT, 4, 7), (DOUBLE, 8, 3), (DOUBLE, 8, 6)] {
            let lens = [vec![1 << log_len; 8 * size + 1], vec![5]].concat();
            let rows = lens.iter().sum();
            let mut body = [vec![0, 0, log_len], ints(&[rows as i32])].concat();
            let (mut vectors, mut expected) = (Vec::new(), Vec::new());
            for (index, &len) in lens.iter().enumerate() {
                body.extend(ints(&[(4 * lens.len() + vectors.len()) as i32]));
                let (stored, values) = vector(rng, size, len, index % (8 * size + 1));
                vectors.extend(stored);
                expected.extend(values);
            }
            let file = file(physical, rows, &[body, vectors].concat());
            for batch_size in [3, 100, rows] {
                assert!(values(&file, batch_size) == expected, "{size} bytes, by {batch_size}");
            }
        }
    }

    fn impossible_headers_are_refused() {
        for (what, position, byte, code) in [
            ("mode", 0, 1, Code::Unsupported),
            ("integer encoding", 1, 1, Code::Unsupported),
            ("vector size", 2, 16, Code::Corrupt),
            ("count", 3, 3, Code::Corrupt),
            ("offset", 10, 0xff, Code::Corrupt),
            ("exponent", 11, 19, Code::Corrupt),
            ("factor", 12, 5, Code::Corrupt),
            ("exception count", 13, 2, Code::Corrupt),
            ("width", 23, 65, Code::Corrupt),
            ("exception position", 32, 4, Code::Corrupt),
        ] {
            let mut body = known_page();
            body[position] = byte;
            assert_eq!(refusal(&file(DOUBLE, 4, &body)), code, "{what}");
        }
    }
}
