//! Reads a whole file. The scan never looks at the leading magic, so those bytes pick the options.
#![no_main]

#[allow(dead_code)]
#[path = "../../support/scan.rs"]
mod scan;

use marquetry::internals::format::TimeUnit;
use marquetry::internals::limits::Limits;
use marquetry::internals::plan::{DecimalAs, Dictionaries, Projection};
use marquetry::internals::scan::ScanOptions;
use scan::{Reading, Supply, split_footer};
use std::ops::ControlFlow;

/// A few valid bytes can stand for billions of rows.
const MOST_MESSAGES: usize = 100;
const MOST_BYTES: usize = 4 << 20;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Some((&[sizes, types, ..], _)) = split_footer(file) else { return };
    let (mut messages, mut bytes) = (0, 0);
    _ = choose_reading(sizes, types).visit(file, |_, message| {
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
    let projection = Projection {
        dictionaries: if has(0) { Dictionaries::All } else { Dictionaries::AsStored },
        decimal: [DecimalAs::Decimal, DecimalAs::Float, DecimalAs::Text][pick(4) % 3],
        int64_as_float: has(1),
        int96_unit: has(2).then_some(TimeUnit::Nano),
        binary_as_string: has(3),
        ..Default::default()
    };
    Reading {
        options: ScanOptions {
            projection,
            batch_size: [65_536, 1, 7, 64][pick(0)],
            merge_seed: has(4).then_some(1),
            verify_checksums: has(5),
            ..Default::default()
        },
        limits: Limits {
            page_bytes: 1 << 20,
            output_bytes: [1 << 20, 1 << 16, 1 << 12, 1 << 9][pick(2)],
            ..Default::default()
        },
        supply: if has(7) { Supply::Least } else { Supply::Most },
    }
}
