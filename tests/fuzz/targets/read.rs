//! Reads a file. The scan never looks at the magic at either end, so those bytes pick the options.
#![no_main]

#[path = "../../support/filter.rs"]
mod filter;
#[allow(dead_code)]
#[path = "../../support/scan.rs"]
mod scan;

use filter::Filter;
use marquetry::internals::format::TimeUnit;
use marquetry::internals::limits::Limits;
use marquetry::internals::order::SortKey;
use marquetry::internals::plan::{DecimalAs, Dictionaries, GeometryColumn, Projection, Slice};
use marquetry::internals::scan::ScanOptions;
use marquetry::internals::schema::GeometryOutput;
use scan::{Reading, Supply, split_footer};
use std::ops::ControlFlow;

/// A few valid bytes can stand for billions of rows.
const MOST_MESSAGES: usize = 100;
const MOST_BYTES: usize = 4 << 20;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Some((&[sizes, types, query, slice, ..], _)) = split_footer(file) else { return };
    let mut reading = choose_reading(sizes, types);
    choose_query(&mut reading, query, slice, &file[file.len() - 4..]);
    let (mut messages, mut bytes) = (0, 0);
    _ = reading.visit(file, |_, message| {
        (messages, bytes) = (messages + 1, bytes + message.byte_len());
        if messages < MOST_MESSAGES && bytes < MOST_BYTES {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
});

fn choose_reading(sizes: u8, types: u8) -> Reading {
    let has = |bit: u8| types >> bit & 1 == 1;
    let pick = |shift: u8| usize::from(sizes >> shift & 3);
    // A point, a polygon, and a multi polygon with Z.
    let [point, polygon, multi] = [0, 2, 12].map(GeometryOutput::GeoArrow);
    let output = [GeometryOutput::Numbers, point, polygon, multi][pick(6)];
    let projection = Projection {
        dictionaries: if has(0) { Dictionaries::All } else { Dictionaries::AsStored },
        decimal: [DecimalAs::Decimal, DecimalAs::Float, DecimalAs::Text][pick(4) % 3],
        int64_as_float: has(1),
        int96_unit: has(2).then_some(TimeUnit::Nano),
        binary_as_string: has(3),
        geometries: Vec::from_iter((!has(6)).then_some(GeometryColumn {
            id: 0,
            output,
            extension: None,
        })),
        ..Default::default()
    };
    Reading {
        options: ScanOptions {
            projection,
            batch_size: [65_536, 1, 7, 64][pick(0)],
            merge_dictionaries: has(4),
            verify_checksums: has(5),
            ..Default::default()
        },
        limits: Limits {
            page_bytes: 1 << 20,
            output_bytes: [1 << 20, 1 << 16, 1 << 12, 1 << 9][pick(2)],
            ..Default::default()
        },
        supply: if has(7) { Supply::Least } else { Supply::Most },
        run_ahead: 0,
    }
}

/// Each byte of `tests` gives a test its field and its value.
fn choose_query(reading: &mut Reading, query: u8, slice: u8, tests: &[u8]) {
    let has = |bit: u8| query >> bit & 1 == 1;
    let test = |byte: u8, has_lowest| Filter::Test {
        field: usize::from(byte & 7),
        matches_null: byte & 8 != 0,
        has_lowest,
        endpoints: vec![
            vec![byte >> 4],
            if has(7) { vec![byte >> 4, 0] } else { vec![(byte >> 4) + 1] },
        ],
    };
    let either = Filter::Or(vec![test(tests[1], false), test(tests[2], has(6))]);
    let clauses =
        (0..9).map(|at| Filter::And(vec![test(tests[0] ^ at << 4, false), test(tests[3], true)]));
    let filter = match query & 7 {
        0..3 => None,
        3 => Some(choose_box(tests, has(6))),
        4 | 5 => Some(test(tests[0], has(6))),
        6 => Some(Filter::And(vec![test(tests[0], true), either])),
        _ => Some(Filter::Or(clauses.collect())),
    };
    let options = &mut reading.options;
    options.filter = filter.map(|filter| filter.encode());
    (options.hints, options.explain, options.pruning) =
        (has(3), has(4) && has(5), !has(4) || has(3));
    options.slice = Slice {
        offset: [0, 0, 1, 5, 17, 60, 300, 1 << 40][usize::from(slice & 7)],
        limit: [u64::MAX, 1, 9, 100][usize::from(slice >> 3 & 3)],
    };
    let key = |&byte: &u8| SortKey {
        field: usize::from(byte & 7),
        is_descending: byte & 8 != 0,
        has_nulls_first: byte & 16 != 0,
    };
    let key_count = [0, 0, 0, 0, 0, 1, 1, 2][usize::from(slice >> 5)];
    options.order_by = tests[2..].iter().take(key_count).map(key).collect();
    options.take =
        (slice >> 5 & 3 == 2).then(|| tests.iter().map(|&it| (it >> 3).into()).collect());
    reading.run_ahead = u64::from_le_bytes([slice; 8]) * u64::from(has(3));
}

fn choose_box(tests: &[u8], is_negated: bool) -> Filter {
    let number = |at: usize, modulus: u8| f64::from(tests[at] % modulus);
    let covering = if tests[0] & 8 == 0 { [f64::NAN; 4] } else { [2.0, 3.0, 4.0, 5.0] };
    let boxes = [[number(1, 20), 3.0, number(2, 20), 9.0], [0.0, 0.0, 20.0, 20.0], covering];
    let types_edges_and_kind = [number(1, 3), number(3, 3), number(2, 6)];
    let doubles = [boxes.as_flattened(), &types_edges_and_kind].concat().try_into().unwrap();
    Filter::Box { field: usize::from(tests[0] & 3), is_negated, doubles }
}
