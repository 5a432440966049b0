//! Opens a footer, parses each of its column chunks, and makes the schema message.
#![no_main]

#[allow(dead_code)]
#[path = "../../support/scan.rs"]
mod scan;

use marquetry::internals::format::GeospatialStatistics;
use scan::{Reading, split_footer};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // Whole files can be seeds, and a bare footer need not keep its length right.
    let footer = split_footer(input).map_or(input, |(_, footer)| footer);
    let reading = Reading::default();
    let Ok(file) = reading.open(footer, None) else { return };
    for column in 0..file.schema.leaves.len() {
        assert!(!file.column_path(column).is_empty());
        GeospatialStatistics::of_column(&file.footer, column);
    }
    for group in 0..file.footer.row_groups.len() {
        for column in 0..file.footer.chunk_count(group) {
            _ = file.footer.chunk(group, column);
        }
    }
    let mut scan = reading.start(footer, None).expect("a file that opens can be scanned");
    scan.step().expect("a file that opens has a schema message");
    _ = scan.step();
});
