//! A batch takes the dense path by its own levels: without a null it has no validity buffer.

use crate::flat::batches;
use crate::support::craft::*;
use crate::support::scan::Kind;

const ROWS: usize = 4200;
const PAGE_ROWS: usize = 3000;

#[derive(Clone, Copy, Debug)]
enum Levels {
    Repeated,
    Packed,
    /// The legacy encoding, which goes the way of nested columns.
    BitPacked,
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    Plain,
    Dictionary,
    /// A required leaf in an optional struct.
    InStruct,
}

fn value(row: usize) -> i32 {
    row as i32 % 13 + 1
}

fn write_page(rows: &[(usize, bool)], levels: Levels, shape: Shape) -> Vec<u8> {
    let valid: Vec<bool> = rows.iter().map(|row| row.1).collect();
    let run = |run: &[bool]| repeated_run(run[0].into(), run.len(), 1);
    let (level_encoding, level_bytes) = match levels {
        Levels::Repeated => {
            (RLE, prefixed(&valid.chunk_by(bool::eq).flat_map(run).collect::<Vec<_>>()))
        }
        Levels::Packed => (RLE, prefixed(&packed_run(&valid, 1))),
        Levels::BitPacked => {
            (BIT_PACKED, pack(&valid, 1).iter().map(|it| it.reverse_bits()).collect())
        }
    };
    let values: Vec<i32> = rows.iter().filter(|row| row.1).map(|row| value(row.0)).collect();
    let (encoding, value_bytes) = match shape {
        Shape::Dictionary => {
            let indices: Vec<u32> = values.iter().map(|&value| value as u32 - 1).collect();
            (RLE_DICTIONARY, [vec![4], packed_run(&indices, 4)].concat())
        }
        _ => (PLAIN, ints(&values)),
    };
    let body = [level_bytes, value_bytes].concat();
    page(0, body.len(), v1_details(rows.len(), encoding, level_encoding), &body)
}

fn write(rows: &[(usize, bool)], levels: Levels, shape: Shape) -> OneColumn {
    let pages = rows.chunks(PAGE_ROWS).flat_map(|rows| write_page(rows, levels, shape)).collect();
    let mut file = OneColumn::new(OPTIONAL, INT32, ROWS, pages);
    match shape {
        Shape::Plain => {}
        Shape::Dictionary => {
            let entries: Vec<i32> = (0..13).map(value).collect();
            file.pages.splice(..0, dictionary_page(13, &ints(&entries)));
        }
        Shape::InStruct => {
            file.schema = vec![group("s", OPTIONAL, 1, None), leaf("x", REQUIRED, INT32, vec![])];
        }
    }
    file
}

fn assert_buffers(null_row: Option<usize>) {
    let rows: Vec<_> = (0..ROWS).map(|row| (row, Some(row) != null_row)).collect();
    for levels in [Levels::Repeated, Levels::Packed, Levels::BitPacked] {
        for shape in [Shape::Plain, Shape::Dictionary, Shape::InStruct] {
            let file = write(&rows, levels, shape);
            for batch_size in [999, ROWS] {
                let found = batches(&file, batch_size);
                assert_eq!(found.len(), ROWS.div_ceil(batch_size));
                for (batch, rows) in found.iter().zip(rows.chunks(batch_size)) {
                    assert_eq!(batch.kind, Kind::Batch { rows: rows.len() });
                    let case =
                        format!("{levels:?}, {shape:?}, null {null_row:?}, from {}", rows[0].0);
                    assert!(batch.buffers == expected_buffers(rows), "{case}");
                }
            }
        }
    }
}

fn expected_buffers(rows: &[(usize, bool)]) -> Vec<Vec<u8>> {
    let slot = |&(row, is_valid): &(usize, bool)| (is_valid, if is_valid { value(row) } else { 0 });
    let (valid, values): (Vec<bool>, Vec<i32>) = rows.iter().map(slot).unzip();
    let validity = valid.contains(&false).then(|| pack(&valid, 1));
    validity.into_iter().chain([ints(&values)]).collect()
}

tests! {
    fn no_nulls_give_no_validity_buffer() {
        assert_buffers(None);
    }

    fn one_null_in_the_first_or_last_row() {
        assert_buffers(Some(0));
        assert_buffers(Some(ROWS - 1));
    }

    fn one_null_at_a_boundary_leaves_the_other_batches_dense() {
        // Of a byte, a load, a word, a batch, a block and a page.
        for boundary in [8, 56, 64, 999, 2048, PAGE_ROWS] {
            assert_buffers(Some(boundary - 1));
            assert_buffers(Some(boundary));
        }
    }
}
