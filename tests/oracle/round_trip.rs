//! Random tables, written by arrow-rs in random ways, read back equal.

use crate::arrays::random_array;
use crate::cells::{Cell, cells};
use crate::files::{random_properties, read, write};
use crate::schemas::{as_read, random_fields};
use crate::support::scan::{Reading, Supply};
use arrow_array::{ArrayRef, ListArray, RecordBatch, StringArray, make_array};
use arrow_buffer::OffsetBuffer;
use arrow_schema::{DataType, Field, Schema};
use fastrand::Rng;
use marquetry::internals::plan::Dictionaries;
use parquet::file::properties::WriterProperties;
use std::sync::Arc;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

/// Runs a case for each seed. `ROUND_TRIP_SCALE` multiplies their number.
pub fn for_each_seed(cases: u64, case: impl Fn(&mut Rng) + std::panic::RefUnwindSafe) {
    let scale = std::env::var("ROUND_TRIP_SCALE").map_or(1, |text| text.parse().unwrap());
    let fails = |&seed: &u64| std::panic::catch_unwind(|| case(&mut Rng::with_seed(seed))).is_err();
    let failed: Vec<u64> = (0..cases * scale).filter(fails).take(5).collect();
    assert!(failed.is_empty(), "seeds {failed:?} fail");
}

pub fn random_table(rng: &mut Rng, depth: usize, rows: usize) -> RecordBatch {
    let fields = random_fields(rng, depth);
    let columns = fields.iter().map(|field| make_array(random_array(rng, field, rows))).collect();
    RecordBatch::try_new(Schema::new(fields).into(), columns).unwrap()
}

pub fn random_reading(rng: &mut Rng, batch_size: usize) -> Reading {
    let mut reading = Reading::in_batches_of(batch_size);
    reading.supply = rng.choice([Supply::Least, Supply::Most]).unwrap();
    (reading.options.merge_dictionaries, reading.options.hash_seed) = (rng.bool(), rng.u64(..));
    let choices = [Dictionaries::AsStored, Dictionaries::All, Dictionaries::Only(Vec::new())];
    reading.options.projection.dictionaries = rng.choice(choices).unwrap();
    reading
}

/// Returns the rows of each batch.
fn assert_reads_back(table: &RecordBatch, file: &[u8], reading: &Reading) -> Vec<usize> {
    let dictionary = match reading.options.projection.dictionaries {
        Dictionaries::AsStored => None,
        Dictionaries::All => Some(true),
        Dictionaries::Only(_) => Some(false),
    };
    let batches = read(file, reading);
    for (index, field) in table.schema().fields().iter().enumerate() {
        assert_eq!(*batches[0].schema().field(index), as_read(field, dictionary));
        let found: Vec<Cell> =
            batches.iter().flat_map(|batch| cells(batch.column(index))).collect();
        assert_eq!(found.len(), table.num_rows());
        for (row, expected) in cells(table.column(index)).iter().enumerate() {
            assert_eq!(found[row], *expected, "row {row} of {field}");
        }
    }
    let sizes: Vec<usize> = batches.iter().map(RecordBatch::num_rows).collect();
    assert!(sizes.iter().all(|size| (1..=reading.options.batch_size).contains(size)));
    sizes
}

fn check_random_table(rng: &mut Rng, depth: usize, most_rows: usize) {
    let rows = rng.choice([10, 200, most_rows]).unwrap();
    let rows = rng.usize(1..=rows);
    let table = random_table(rng, depth, rows);
    let file = write(&table, random_properties(rng, &table.schema(), rows));
    for batch_size in [rng.usize(1..=rows / 8 + 3).max(rows / 100), 65_536] {
        assert_reads_back(&table, &file, &random_reading(rng, batch_size));
    }
}

#[test]
fn flat_tables() {
    for_each_seed(200, |rng| check_random_table(rng, 0, 6000));
}

#[test]
fn nested_tables() {
    for_each_seed(150, |rng| check_random_table(rng, 2, 2500));
}

#[test]
fn deeply_nested_tables() {
    for_each_seed(80, |rng| check_random_table(rng, 5, 300));
}

/// Stretches of a few long strings, which add up to far more than the footer lets one expect.
fn long_strings(rng: &mut Rng, rows: usize) -> ArrayRef {
    let pool = ["a", "é", "c"].map(|letter| letter.repeat(rng.usize(4000..8000)));
    let lengths: Vec<usize> = (0..rows).map(|_| rng.usize(..=2)).collect();
    let is_list = rng.bool();
    let strings = (0..if is_list { lengths.iter().sum() } else { rows }).map(|slot| {
        let string = if slot / 150 % 3 == 1 { "short" } else { &pool[rng.usize(..3)] };
        (rng.u8(..10) > 0).then_some(string)
    });
    let strings = Arc::new(strings.collect::<StringArray>());
    if !is_list {
        return strings;
    }
    let item = Field::new("item", DataType::Utf8, true).into();
    Arc::new(ListArray::new(item, OffsetBuffer::from_lengths(lengths), strings, None))
}

/// The columns before the long strings have decoded every row, and must carry the surplus over.
#[test]
fn the_byte_budget_cuts_batches_short() {
    const ROWS: usize = 700;
    for_each_seed(30, |rng| {
        let others = random_table(rng, 2, ROWS);
        let (mut fields, mut columns) =
            (others.schema().fields().to_vec(), others.columns().to_vec());
        let (position, long) = (rng.usize(1..=columns.len()), long_strings(rng, ROWS));
        fields.insert(position, Field::new("long", long.data_type().clone(), true).into());
        columns.insert(position, long);
        let table = RecordBatch::try_new(Schema::new(fields).into(), columns).unwrap();

        let mut properties = random_properties(rng, &table.schema(), ROWS);
        for path in [&["long"][..], &["long", "list", "item"]] {
            let path = || path.iter().map(|name| name.to_string()).collect::<Vec<_>>().into();
            properties = properties
                .set_column_dictionary_enabled(path(), true)
                .set_column_dictionary_page_size_limit(path(), 1 << 20);
        }
        let file = write(&table, properties.set_max_row_group_row_count(None));
        let mut reading = random_reading(rng, ROWS);
        reading.limits.output_bytes = 2 << 20;
        let sizes = assert_reads_back(&table, &file, &reading);
        // As dictionary indices, the long strings take no room.
        if !matches!(reading.options.projection.dictionaries, Dictionaries::All) {
            assert!(sizes.len() > 1);
        }
    });
}

/// Here the surplus is of indices, into the chunk's dictionary or into entries of their own.
#[test]
fn dictionary_columns_carry_their_surplus_over() {
    const ROWS: usize = 700;
    for_each_seed(20, |rng| {
        let kept = DataType::Dictionary(DataType::Int32.into(), DataType::Utf8.into());
        let kept = Field::new("item", kept, true);
        let kept = if rng.bool() { kept } else { Field::new_list("list", kept, true) };
        let long = long_strings(rng, ROWS);
        let columns = [("kept", make_array(random_array(rng, &kept, ROWS))), ("long", long)];
        let table = RecordBatch::try_from_iter(columns).unwrap();
        let properties = WriterProperties::builder()
            .set_write_batch_size(20)
            .set_data_page_row_count_limit(50)
            .set_column_dictionary_page_size_limit("kept".into(), rng.usize(1..3000))
            .set_column_dictionary_page_size_limit(
                ["kept", "list", "item"].map(String::from).to_vec().into(),
                rng.usize(1..3000),
            );
        let mut reading = random_reading(rng, ROWS);
        reading.options.projection.dictionaries = Dictionaries::AsStored;
        reading.limits.output_bytes = 1 << 20;
        assert!(assert_reads_back(&table, &write(&table, properties), &reading).len() > 1);
    });
}

/// Arrow lets a required field have nulls only where its direct parent has them too.
#[test]
fn a_required_dictionary_two_layers_under_a_null() {
    let text = Field::new("text", DataType::Utf8, false);
    let middles = [
        Field::new_struct("middle", vec![text.clone()], false),
        Field::new_fixed_size_list("middle", text.with_name("item"), 2, false),
    ];
    for middle in middles {
        let outer = Field::new_struct("outer", vec![middle], true);
        for_each_seed(10, |rng| {
            let column = make_array(random_array(rng, &outer, 20));
            let table = RecordBatch::try_new(Schema::new(vec![outer.clone()]).into(), vec![column]);
            let table = table.unwrap();
            let mut reading = Reading::default();
            reading.options.projection.dictionaries = Dictionaries::All;
            assert_reads_back(&table, &write(&table, WriterProperties::builder()), &reading);
        });
    }
}

/// A long value that repeats takes no room in a DELTA_BYTE_ARRAY page, and comes without warning.
#[test]
fn the_byte_budget_holds_for_shared_prefixes() {
    let long = "x".repeat(20_000);
    let strings = (0..1200).map(|row| if row < 600 { "short" } else { &long });
    let column = Arc::new(StringArray::from_iter_values(strings));
    let table = RecordBatch::try_from_iter([("x", column as ArrayRef)]).unwrap();
    let properties = WriterProperties::builder()
        .set_dictionary_enabled(false)
        .set_encoding(parquet::basic::Encoding::DELTA_BYTE_ARRAY);
    let mut reading = Reading::default();
    reading.limits.output_bytes = 2 << 20;
    assert!(assert_reads_back(&table, &write(&table, properties), &reading).len() > 1);
}
