//! Decimals as text and as floats, against arrow-rs's formatter and the standard library's parser.

use crate::files::{read, write};
use crate::support::scan::Reading;
use arrow_array::cast::AsArray;
use arrow_array::types::{Decimal256Type, Float64Type};
use arrow_array::{Decimal256Array, RecordBatch};
use arrow_buffer::i256;
use fastrand::Rng;
use marquetry::internals::plan::DecimalAs;
use parquet::file::properties::WriterProperties;
use std::sync::Arc;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

/// Powers of ten, ties between two floats and their neighbours, and random values of every size.
fn unscaled_values(rng: &mut Rng, precision: u8, scale: u8) -> Vec<i256> {
    let power = |base: i64, exponent: u8| i256::from(base).wrapping_pow(exponent.into());
    let mut centres: Vec<i256> = (0..=precision).map(|digits| power(10, digits)).collect();
    centres.push(power(2, 53));
    for _ in 0..20 {
        let tie = i256::from(rng.i64(1 << 53..1 << 54) | 1) << rng.u8(..40);
        centres.extend(tie.checked_mul(power(5, scale)));
        centres.push(i256::from_parts(rng.u128(..), rng.i128(0..)) >> rng.u8(1..));
    }
    let near = |centre: i256| [-1, 0, 1].map(|step| centre.wrapping_add(i256::from(step)));
    let fitting = centres.into_iter().flat_map(near).filter(|&value| value < power(10, precision));
    fitting.flat_map(|value| [value, -value]).collect()
}

#[test]
fn text_is_exact_and_floats_are_nearest() {
    let rng = &mut Rng::with_seed(1);
    // These are stored as INT32, as INT64 and as fixed-length bytes.
    for precision in [2, 9, 18, 19, 38, 39, 76] {
        for scale in (0..=precision).filter(|scale| precision < 20 || scale % 3 != 2) {
            let decimals = Decimal256Array::from(unscaled_values(rng, precision, scale));
            let decimals = decimals.with_precision_and_scale(precision, scale as i8).unwrap();
            let table = RecordBatch::try_from_iter([("x", Arc::new(decimals) as _)]).unwrap();
            let file = write(&table, WriterProperties::builder());
            let [texts, floats] = [DecimalAs::Text, DecimalAs::Float].map(|decimal| {
                let mut reading = Reading::default();
                reading.options.projection.decimal = decimal;
                read(&file, &reading)[0].column(0).clone()
            });
            for row in 0..table.num_rows() {
                let text = table.column(0).as_primitive::<Decimal256Type>().value_as_string(row);
                assert_eq!(texts.as_string::<i32>().value(row), text);
                let float = floats.as_primitive::<Float64Type>().value(row);
                assert_eq!(float.to_bits(), text.parse::<f64>().unwrap().to_bits(), "{text}");
            }
        }
    }
}
