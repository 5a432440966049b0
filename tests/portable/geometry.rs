//! Many geometry columns can name one CRS in the footer, and each gets a copy.

use crate::support::craft::*;
use crate::support::scan::Reading;
use marquetry::internals::error::Code;

/// The error, if any, from opening a file whose columns all name a CRS of 60 kB.
fn open(columns: usize) -> Option<Code> {
    let geometry = record([(17, record([(1, text("projjson:crs"))]))]);
    let mut schema = vec![group("shapes", REQUIRED, columns, None)];
    schema.resize(1 + columns, leaf("x", OPTIONAL, BYTE_ARRAY, vec![(10, geometry)]));
    let crs = format!("{{\"name\": \"{}\"}}", "x".repeat(60_000));
    let pairs = list(&[record([(1, text("crs")), (2, text(&crs))])]);
    let footer = footer(&schema, &[], vec![(5, pairs)]);
    Reading::default().open(&footer, None).err().map(|error| error.code)
}

tests! {
    fn copies_of_a_crs_are_limited() {
        assert_eq!(open(100), None);
        assert_eq!(open(2000), Some(Code::Limit));
    }
}
