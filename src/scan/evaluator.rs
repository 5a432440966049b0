//! Reads the filter's columns for some rows, and finds those that match. Columns are kept as
//! dictionaries, so that a test runs once per entry and then costs a look-up per row.

use super::Failure;
use super::failure::Halt;
use crate::buffer::{Bitmap, Buffer, Validity};
use crate::column::{ChunkCursor, ColumnReader, Content, Context, Decoded, Request, Selection};
use crate::error::Result;
use crate::filter::{Domain, Matcher, Node, Verdict};
use crate::kernel::gather::gather_fixed;
use crate::page::Window;
use crate::plan::{BoundTest, Candidate, File, Query, path_to_leaf};
use crate::schema::DataType;
use alloc::vec::Vec;

/// How much of a column is decoded before its tests run.
const ROUND_ROWS: usize = 16 * 1024;
const ROUND_BYTES: usize = 1 << 20;

struct Outcome {
    matcher: Matcher,
    /// A byte for each entry of the dictionary with this number.
    entries: Buffer,
    dictionary: Option<usize>,
    /// A bit for each row read.
    rows: Bitmap,
}

pub struct Evaluator {
    /// With their leaves.
    readers: Vec<(usize, ColumnReader)>,
    /// One for each test.
    outcomes: Vec<Outcome>,
    row_group: Option<usize>,
    /// The readers that the row group needs, and how far the selection has been read.
    active: Vec<usize>,
    next_active: usize,
    rows_read: usize,
}

impl Evaluator {
    pub fn new(file: &File, query: &Query) -> Self {
        let mut readers: Vec<(usize, ColumnReader)> = Vec::new();
        let mut outcomes = Vec::new();
        for test in &query.tests {
            let leaf = &file.schema.leaves[test.column];
            if readers.iter().all(|reader| reader.0 != test.column) {
                let path = path_to_leaf(&file.schema.fields, test.test.field);
                let decoded = Decoded::new(&path, leaf.layout, true, size_of::<u32>());
                readers.push((
                    test.column,
                    ColumnReader::new(ChunkCursor::new(leaf.clone(), None), decoded),
                ));
            }
            let matcher = Matcher::new(&test.test, Domain::of(leaf));
            outcomes.push(Outcome {
                matcher,
                entries: Buffer::default(),
                dictionary: None,
                rows: Bitmap::default(),
            });
        }
        Self {
            readers,
            outcomes,
            row_group: None,
            active: Vec::new(),
            next_active: 0,
            rows_read: 0,
        }
    }

    /// The row group, the leaf and the window of the last need.
    pub fn needing(&mut self) -> (usize, usize, &mut Window) {
        let (column, reader) = &mut self.readers[self.active[self.next_active]];
        (self.row_group.unwrap_or(0), *column, &mut reader.chunk.pages.window)
    }

    /// A bit for each wanted row of the selection. After a need, call it again with the same.
    pub fn evaluate(
        &mut self,
        (file, query): (&File, &Query),
        candidate: &Candidate,
        selection: &Selection,
        context: &mut Context,
    ) -> Result<Bitmap, Halt> {
        if self.row_group != Some(candidate.row_group) {
            self.start_row_group(file, query, candidate)?;
        }
        let (count, open_tests) = (selection.count(), query.open_tests(&candidate.verdicts));
        while let Some(&index) = self.active.get(self.next_active) {
            let (column, reader) = &mut self.readers[index];
            while self.rows_read < count {
                let request = Request {
                    selection,
                    rows: ROUND_ROWS.min(count - self.rows_read),
                    bytes: ROUND_BYTES,
                };
                reader
                    .read(&request, context)
                    .map_err(|stop| Halt::of_reader(stop, reader, *column, candidate.row_group))?;
                for &index in
                    open_tests.iter().filter(|&&index| query.tests[index].column == *column)
                {
                    self.outcomes[index].extend(
                        &query.tests[index],
                        reader,
                        &mut context.scratch,
                    )?;
                }
                self.rows_read += reader.decoded.rows();
                reader.decoded.restart(None);
            }
            (self.next_active, self.rows_read) = (self.next_active + 1, 0);
        }
        self.next_active = 0;
        Ok(self.combine(&query.root, &candidate.verdicts, count)?)
    }

    fn start_row_group(
        &mut self,
        file: &File,
        query: &Query,
        candidate: &Candidate,
    ) -> Result<(), Failure> {
        self.row_group = Some(candidate.row_group);
        let columns = candidate.filter_columns(query);
        self.active = columns
            .iter()
            .filter_map(|&column| self.readers.iter().position(|it| it.0 == column))
            .collect();
        self.active.iter().try_for_each(|&index| {
            let (column, reader) = &mut self.readers[index];
            let started = candidate.plan(file, *column).and_then(|plan| reader.start_chunk(plan));
            started.map_err(|error| Failure {
                row_group: self.row_group,
                ..Failure::in_column(error, *column)
            })
        })
    }

    /// Takes the outcomes of the tests under `node`.
    fn combine(&mut self, node: &Node, verdicts: &[Verdict], count: usize) -> Result<Bitmap> {
        let mut bits = Bitmap::default();
        match (node.judge(verdicts), node) {
            (Verdict::Maybe, Node::Test(test)) => {
                bits = core::mem::take(&mut self.outcomes[*test].rows)
            }
            (Verdict::Maybe, Node::All(children) | Node::Any(children)) => {
                let is_all = matches!(node, Node::All(_));
                bits.push_run(is_all, count)?;
                for child in children {
                    let operation = if is_all {
                        |left, right| left & right
                    } else {
                        |left, right| left | right
                    };
                    bits.combine(&self.combine(child, verdicts, count)?, operation);
                }
            }
            (verdict, _) => bits.push_run(verdict == Verdict::Always, count)?,
        }
        Ok(bits)
    }
}

impl Outcome {
    /// Adds the rows that the reader has decoded.
    fn extend(
        &mut self,
        test: &BoundTest,
        reader: &ColumnReader,
        scratch: &mut Buffer,
    ) -> Result<()> {
        let validity = &reader.decoded.layers.all()[test.depth].validity;
        let mut matches = Bitmap::default();
        match &reader.decoded.content {
            _ if test.is_on_leaf && reader.chunk.leaf.data_type == DataType::Null => {
                return self.rows.push_run(test.test.matches_null, validity.len());
            }
            Content::Indexed(indexed) if test.is_on_leaf => {
                let dictionary =
                    (!indexed.has_own_entries()).then_some(reader.chunk.dictionary_number);
                if dictionary.is_none() || dictionary != self.dictionary {
                    self.matcher
                        .apply(indexed.entries(&reader.chunk.dictionary), &mut self.entries)?;
                    self.dictionary = dictionary;
                }
                scratch.clear();
                gather_fixed(
                    &self.entries,
                    1,
                    indexed.indices.data().typed(),
                    scratch.grow(indexed.indices.len())?,
                );
                matches.push_flags(scratch)?;
            }
            _ => matches.push_run(test.test.matches_lowest, validity.valid_count())?,
        }
        let matches = with_nulls(matches, validity, test.test.matches_null)?;
        self.rows.push_range(&matches, 0..matches.len())
    }
}

/// From a bit for each value to a bit for each slot.
fn with_nulls(values: Bitmap, validity: &Validity, matches_null: bool) -> Result<Bitmap> {
    let Some(valid) = validity.bits() else { return Ok(values) };
    let mut slots = values.spread(valid)?;
    if matches_null {
        let mut nulls = Bitmap::default();
        nulls.push_run(true, valid.len())?;
        nulls.combine(valid, |all, valid| all & !valid);
        slots.combine(&nulls, |matches, nulls| matches | nulls);
    }
    Ok(slots)
}
