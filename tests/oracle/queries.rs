//! Filters, slices, hints and explanations, against a row-by-row filter of what arrow-rs wrote.

use crate::cells::{Cell, cells};
use crate::files::{random_properties, read, write};
use crate::round_trip::{for_each_seed, random_reading, random_table};
use crate::support::filter::Filter;
use crate::support::scan::{Reading, Trace};
use arrow_array::{ArrayRef, Int32Array, Int64Array, RecordBatch, StringArray};
use fastrand::Rng;
use marquetry::internals::plan::Slice;
use marquetry::internals::scan::Stage;
use parquet::file::properties::WriterProperties;
use std::sync::Arc;

/// The first three columns of a table, which filters test. Their field ids are 0, 1 and 2.
struct Keys {
    numbers: [Vec<Option<i64>>; 2],
    texts: Vec<Option<String>>,
}

impl Keys {
    /// The first column drifts upwards, so that its bounds can prune.
    fn random(rng: &mut Rng, rows: usize, text_bytes: usize) -> Self {
        let nulls = [0, 1, 5].map(|_| rng.choice([0, 0, 1, 5]).unwrap());
        let mut column = |nulls: u8, value: &dyn Fn(&mut Rng, usize) -> i64| -> Vec<_> {
            (0..rows).map(|row| (rng.u8(..10) >= nulls).then(|| value(rng, row))).collect()
        };
        let drifting = column(nulls[0], &|rng, row| (row * 100 / rows) as i64 + rng.i64(..3) % 3);
        let scattered = column(nulls[1], &|rng, _| rng.i64(0..100));
        let texts = column(nulls[2], &|rng, _| rng.i64(0..100));
        let texts = texts.into_iter().map(|it| it.map(|it| text(it, text_bytes))).collect();
        Self { numbers: [drifting, scattered], texts }
    }

    fn arrays(&self) -> Vec<(String, ArrayRef)> {
        let narrow = self.numbers[1].iter().map(|it| it.map(|it| it as i32));
        vec![
            ("drifting".into(), Arc::new(Int64Array::from(self.numbers[0].clone()))),
            ("scattered".into(), Arc::new(narrow.collect::<Int32Array>())),
            ("text".into(), Arc::new(StringArray::from(self.texts.clone()))),
        ]
    }

    fn matches(&self, filter: &Filter, row: usize) -> bool {
        match filter {
            Filter::And(operands) => operands.iter().all(|it| self.matches(it, row)),
            Filter::Or(operands) => operands.iter().any(|it| self.matches(it, row)),
            Filter::Box { .. } => unreachable!("these tables have no geometry"),
            Filter::Test { field, matches_null, has_lowest, endpoints } => {
                let passed = |is_passed: &dyn Fn(&[u8]) -> bool| {
                    endpoints.iter().filter(|it| is_passed(it)).count()
                };
                let rank = match self.numbers.get(*field) {
                    Some(numbers) => numbers[row].map(|value| {
                        passed(&|it| i64::from_le_bytes(it.try_into().unwrap()) <= value)
                    }),
                    None => {
                        self.texts[row].as_ref().map(|value| passed(&|it| it <= value.as_bytes()))
                    }
                };
                rank.map_or(*matches_null, |rank| (rank % 2 == 1) != *has_lowest)
            }
        }
    }
}

/// All share their first eight bytes, so that no prefix tells them apart.
fn text(number: i64, padding: usize) -> String {
    format!("a common start {number:03}{}", "é".repeat(padding / 2))
}

fn test_of(field: usize, numbers: &[i64], has_lowest: bool, matches_null: bool) -> Filter {
    let encode = |&it: &i64| if field == 2 { text(it, 0).into() } else { it.to_le_bytes().into() };
    Filter::Test {
        field,
        matches_null,
        has_lowest,
        endpoints: numbers.iter().map(encode).collect(),
    }
}

fn random_filter(rng: &mut Rng, depth: usize) -> Filter {
    if depth == 0 {
        let mut numbers: Vec<i64> = (0..rng.usize(..4)).map(|_| rng.i64(0..104)).collect();
        numbers.extend(numbers.first().map(|first| first + 1).filter(|_| rng.bool()));
        numbers.sort();
        numbers.dedup();
        return test_of(rng.usize(..3), &numbers, rng.u8(..3) == 0, rng.u8(..4) == 0);
    }
    let operands = (0..rng.usize(1..4)).map(|_| {
        let depth = rng.usize(..depth);
        random_filter(rng, depth)
    });
    let operands = operands.collect();
    if rng.u8(..3) > 0 { Filter::And(operands) } else { Filter::Or(operands) }
}

/// A long list of pairs or triples of short intervals, or its negation.
fn random_list(rng: &mut Rng) -> Filter {
    let is_negated = rng.bool();
    let join = |operands, is_and| if is_and { Filter::And(operands) } else { Filter::Or(operands) };
    let count = rng.choice([9, 40, 600]).unwrap();
    let clause = |_| {
        let skipped = rng.usize(..4);
        let tests = (0..3).filter(|&field| field != skipped).map(|field| {
            let start = rng.i64(0..100);
            let end = start + rng.i64(1..=1 + 200 / count);
            test_of(field, &[start, end], is_negated, rng.u8(..50) == 0)
        });
        join(tests.collect(), !is_negated)
    };
    join((0..count).map(clause).collect(), is_negated)
}

fn random_slice(rng: &mut Rng, rows: usize) -> Slice {
    let mut size =
        |otherwise| if rng.u8(..3) == 0 { rng.u64(..=rows as u64 / 2) } else { otherwise };
    Slice { offset: size(0), limit: size(u64::MAX) }
}

fn with_others(rng: &mut Rng, keys: &Keys, rows: usize) -> RecordBatch {
    let others = random_table(rng, 1, rows);
    let names = (0..).map(|number| format!("other{number}"));
    let others = names.zip(others.columns().iter().cloned());
    let columns = keys.arrays().into_iter().chain(others);
    RecordBatch::try_from_iter_with_nullable(columns.map(|(name, array)| (name, array, true)))
        .unwrap()
}

/// Returns the number of rows.
fn assert_selects(
    table: &RecordBatch,
    keys: &Keys,
    file: &[u8],
    filter: Option<&Filter>,
    reading: &Reading,
) -> usize {
    let Slice { offset, limit } = reading.options.slice;
    let matching =
        (0..table.num_rows()).filter(|&row| filter.is_none_or(|it| keys.matches(it, row)));
    let limit = limit.try_into().unwrap_or(usize::MAX);
    let rows: Vec<usize> = matching.skip(offset as usize).take(limit).collect();
    let batches = read(file, reading);
    let first = reading.options.projection.columns.as_ref().map_or(0, |ids| ids[0]);
    let count = reading.options.projection.columns.as_ref().map_or(table.num_columns(), Vec::len);
    for column in 0..count {
        let found: Vec<Cell> = batches.iter().flat_map(|it| cells(it.column(column))).collect();
        let all = cells(table.column(first + column));
        assert_eq!(found.len(), rows.len(), "{filter:?}");
        assert!(found.iter().eq(rows.iter().map(|&row| &all[row])), "column {column}, {filter:?}");
    }
    rows.len()
}

fn check_queries(rng: &mut Rng, make_filter: fn(&mut Rng) -> Option<Filter>) -> usize {
    let rows = rng.usize(1..2000);
    let keys = Keys::random(rng, rows, 0);
    let table = with_others(rng, &keys, rows);
    let properties = random_properties(rng, &table.schema(), rows)
        .set_column_bloom_filter_enabled("scattered".into(), rng.bool())
        .set_column_bloom_filter_fpp("scattered".into(), 0.3);
    let file = write(&table, properties);
    let mut check = |_| {
        let filter = make_filter(rng);
        let batch_size = rng.choice([50, 65_536]).unwrap();
        let mut reading = random_reading(rng, batch_size);
        reading.options.filter = filter.as_ref().map(Filter::encode);
        reading.options.slice = random_slice(rng, rows);
        reading.options.pruning = rng.u8(..4) > 0;
        reading.options.projection.columns = (rng.u8(..3) == 0).then(|| vec![rng.usize(..3)]);
        reading.options.hints = rng.bool();
        reading.run_ahead = rng.u64(..) * u64::from(reading.options.hints);
        assert_selects(&table, &keys, &file, filter.as_ref(), &reading)
    };
    (0..4).map(&mut check).sum()
}

#[test]
fn filters_and_slices() {
    let rows = std::sync::atomic::AtomicUsize::new(0);
    for_each_seed(60, |rng| {
        let found = check_queries(rng, |rng| (rng.u8(..6) > 0).then(|| random_filter(rng, 3)));
        rows.fetch_add(found, std::sync::atomic::Ordering::Relaxed);
    });
    assert!(rows.into_inner() > 20_000, "the filters match too little to test anything");
}

#[test]
fn long_lists_of_clauses() {
    for_each_seed(12, |rng| _ = check_queries(rng, |rng| Some(random_list(rng))));
}

/// The strings use up their byte budget many times within one window of the filter.
#[test]
fn long_values_cut_a_window_into_parts() {
    const ROWS: usize = 1200;
    for_each_seed(8, |rng| {
        let keys = Keys::random(rng, ROWS, 6000);
        let table = RecordBatch::try_from_iter(keys.arrays()).unwrap();
        let properties = WriterProperties::builder()
            .set_write_batch_size(20)
            .set_dictionary_page_size_limit(rng.choice([1, 200_000]).unwrap());
        let file = write(&table, properties);
        let most = |field| test_of(field, &[5], false, true);
        let either =
            Filter::Or(vec![test_of(1, &[20], false, false), test_of(2, &[70], true, true)]);
        let filter = Filter::And(vec![most(0), most(2), either]);
        let mut reading = random_reading(rng, ROWS);
        reading.options.filter = Some(filter.encode());
        reading.options.slice = random_slice(rng, ROWS);
        assert_selects(&table, &keys, &file, Some(&filter), &reading);
    });
}

/// Four row groups of 40,000 rows, in pages of 1,000.
fn large_file() -> (Keys, RecordBatch, Vec<u8>) {
    let rows = 0..160_000i64;
    let sorted = rows.clone().map(|row| Some(row / 1600)).collect();
    let scattered = rows.clone().map(|row| Some(row * 37 % 100)).collect();
    let texts = rows.map(|row| Some(text(row * 11 % 100, 0))).collect();
    let keys = Keys { numbers: [sorted, scattered], texts };
    let table = RecordBatch::try_from_iter(keys.arrays()).unwrap();
    let properties = WriterProperties::builder()
        .set_dictionary_enabled(false)
        .set_max_row_group_row_count(Some(40_000))
        .set_write_batch_size(1000)
        .set_data_page_row_count_limit(1000);
    let file = write(&table, properties);
    (keys, table, file)
}

fn needed_bytes(trace: &Trace, stage: Stage, column: usize) -> u64 {
    let needs = trace.needs.iter().filter(|it| it.0.stage == stage && it.0.column == column);
    needs.map(|(_, bytes)| bytes.end - bytes.start).sum()
}

#[test]
fn what_a_filter_reads() {
    let (keys, table, file) = large_file();
    let with = |filter: &Filter, change: fn(&mut Reading)| {
        let mut reading = Reading::default();
        reading.options.filter = Some(filter.encode());
        change(&mut reading);
        reading
    };
    let filter =
        Filter::And(vec![test_of(2, &[50], true, false), test_of(0, &[30, 32], false, false)]);
    assert_eq!(assert_selects(&table, &keys, &file, Some(&filter), &with(&filter, |_| {})), 1600);

    // A column that is tested and output is read by the filter alone.
    let trace = with(&filter, |reading| reading.options.hints = true).trace(&file).unwrap();
    assert!(
        needed_bytes(&trace, Stage::Filter, 2) > 0 && needed_bytes(&trace, Stage::Decode, 1) > 0
    );
    assert_eq!(needed_bytes(&trace, Stage::Decode, 0) + needed_bytes(&trace, Stage::Decode, 2), 0);

    // Each need was hinted at for the same consumer, and explain() lists each page.
    let plan = with(&filter, |reading| reading.options.explain = true).trace(&file).unwrap();
    let pruned: Vec<_> = plan.explained.iter().map(|group| (group.1, group.2)).collect();
    let by_statistics = (Some("statistics"), 0);
    assert_eq!(pruned, [by_statistics, (None, 4000), by_statistics, by_statistics]);
    for (consumer, bytes) in &trace.needs {
        let is_hinted = |hint: &&(_, _)| hint.0 == *consumer;
        assert!(trace.hints.iter().filter(is_hinted).any(|hint| hint.1.contains(&bytes.start)));
        let is_planned = plan.planned.iter().any(|range| range.contains(&bytes.start));
        assert_eq!(is_planned, consumer.stage != Stage::Lookup);
    }

    // Without pruning, the strings are still skipped where the integers have turned all rows down.
    let trace = with(&filter, |reading| reading.options.pruning = false).trace(&file).unwrap();
    let all = Reading::default().trace(&file).unwrap();
    assert_eq!(needed_bytes(&trace, Stage::Filter, 0), needed_bytes(&all, Stage::Decode, 0));
    assert!(needed_bytes(&trace, Stage::Filter, 2) < needed_bytes(&all, Stage::Decode, 2) / 10);
}

/// The filter of the last row group fails ahead of the output, which still gives all rows before.
#[test]
fn a_failure_ahead_waits_its_turn() {
    let (_, _, mut file) = large_file();
    let mut reading = Reading { run_ahead: u64::MAX, ..Reading::default() };
    reading.options.filter = Some(test_of(1, &[50], true, false).encode());
    reading.options.hints = true;
    let trace = reading.trace(&file).unwrap();
    let is_last = |it: &&(_, _)| {
        matches!(
            it.0,
            marquetry::internals::scan::Consumer { stage: Stage::Filter, sequence: 3, .. }
        )
    };
    let start = trace.needs.iter().find(is_last).unwrap().1.start as usize;
    file[start..start + 20].fill(0xff);
    let mut rows = 0;
    let outcome = reading.visit(&file, |kind, _| {
        if let crate::support::scan::Kind::Batch { rows: count } = kind {
            rows += count;
        }
        std::ops::ControlFlow::Continue(())
    });
    assert_eq!((rows, outcome.is_err()), (60_000, true));
}
