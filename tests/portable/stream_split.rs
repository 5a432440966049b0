//! BYTE_STREAM_SPLIT finds its streams by the length of the page.

use crate::support::craft::*;
use crate::support::scan::Reading;
use marquetry::internals::error::Code;

const BYTE_STREAM_SPLIT: i64 = 9;

tests! {
    fn streams_longer_than_the_values_are_refused() {
        let read = |rows: usize| {
            let page = data_page(rows, BYTE_STREAM_SPLIT, &[7; 4 * 5]);
            let file = OneColumn::new(REQUIRED, FLOAT, rows, page).into_bytes();
            Reading::default().read(&file).map(drop).map_err(|error| error.code)
        };
        assert_eq!([4, 5, 6].map(read), [Err(Code::Corrupt), Ok(()), Err(Code::Corrupt)]);
    }
}
