//! A null fixed-size list takes next to nothing in Parquet, and a whole list's room in Arrow.

use crate::support::craft::*;
use crate::support::scan::{Kind as Sent, Reading};
use base64::prelude::{BASE64_STANDARD, Engine};
use marquetry::internals::ipc::Message;
use marquetry::internals::schema::Kind;
use std::ops::ControlFlow;

const ROWS: usize = 3000;
const LIST: i64 = 3;

/// Null rows of fixed-size lists, one inside the other, around floats.
fn null_lists(sizes: &[usize]) -> Vec<u8> {
    let one_list = [group("x", OPTIONAL, 1, Some(LIST)), group("list", REPEATED, 1, None)];
    let mut schema: Vec<_> = sizes.iter().flat_map(|_| one_list.clone()).collect();
    schema.push(leaf("element", REQUIRED, FLOAT, Vec::new()));

    let opened = Reading::default().open(&footer(&schema, &[], Vec::new()), None).unwrap();
    let mut fields = opened.schema.fields;
    sizes.iter().fold(&mut fields[0], |field, &size| {
        field.kind = Kind::FixedSizeList(size);
        &mut field.children[0]
    });
    let stored = BASE64_STANDARD.encode(Message::schema(&fields, &Vec::new()).into_header());
    let pairs = list(&[record([(1, text("ARROW:schema")), (2, text(&stored))])]);

    let zeros = prefixed(&repeated_run(0, ROWS, 8));
    let file = OneColumn::new(OPTIONAL, FLOAT, ROWS, data_page(ROWS, PLAIN, &zeros.repeat(2)));
    OneColumn { schema, more_footer: vec![(5, pairs)], ..file }.into_bytes()
}

tests! {
    fn null_lists_count_towards_the_size_of_a_batch() {
        for sizes in [&[1024][..], &[32, 32]] {
            // The rows take 12 MB, so they pass this limit only in several batches.
            let mut reading = Reading::default();
            reading.limits.output_bytes = 4 << 20;
            let (mut all_rows, mut all_bytes) = (0, 0);
            let outcome = reading.visit(&null_lists(sizes), |sent, message| {
                if let Sent::Batch { rows } = sent {
                    (all_rows, all_bytes) = (all_rows + rows, all_bytes + message.byte_len());
                }
                ControlFlow::Continue(())
            });
            assert_eq!((outcome.map(drop), all_rows), (Ok(()), ROWS), "{sizes:?}");
            assert!(all_bytes >= ROWS * 4096, "{sizes:?}");
        }
    }
}
