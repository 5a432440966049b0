//! Parses one value of WKB for rows, for `$bbox` and for GeoArrow, whose verdicts must agree. The
//! first byte picks the GeoArrow type and the edges.
#![no_main]

use marquetry::internals::buffer::{Layout, Values};
use marquetry::internals::error::Code;
use marquetry::internals::format::GeospatialStatistics;
use marquetry::internals::geometry::{BoxPredicate, Edges, GeoArrowArrays, to_numbers};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, wkb)) = input.split_first() else { return };
    let (mut values, mut numbers) = (Values::new(Layout::Variable), Values::new(Layout::Variable));
    values.push(wkb).unwrap();
    let verdict = to_numbers(&values, &mut numbers);
    assert!(numbers.data().len() <= 4 * wkb.len());

    let predicate = BoxPredicate {
        query: [170.0, -10.0, 10.0, 10.0],
        is_negated: false,
        edges: [Edges::Planar, Edges::Spherical, Edges::Ellipsoidal][usize::from(choice >> 6) % 3],
        file: GeospatialStatistics::NONE,
        native: None,
    };
    assert_eq!(predicate.test(&values, &mut [0]), verdict);

    let mut arrays = GeoArrowArrays::new((choice & 7) % 6 + 7 * (choice >> 3 & 3));
    let converted = arrays.convert(&values);
    if converted.is_err_and(|error| error.code == Code::OutOfRange) {
        return;
    }
    assert_eq!(converted, verdict);
    if converted.is_ok() {
        let (mut nodes, mut buffers) = (Vec::new(), Vec::new());
        arrays.push_arrays(&mut nodes, &mut buffers);
        // Each array is as long as the one above it says.
        let lengths = [1].into_iter().chain(nodes.iter().map(|node| node[0] as usize));
        for (offsets, length) in buffers.iter().step_by(2).zip(lengths).take(nodes.len() - 1) {
            assert_eq!(offsets.len(), 4 * (length + 1));
        }
    }
});
