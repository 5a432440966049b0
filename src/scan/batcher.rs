//! Fills the output columns with one batch after another, sized in rows and in bytes.

use super::Failure;
use super::selector::Span;
use crate::buffer::Layout;
use crate::column::{ChunkPlan, Column, Context, DictionaryMode, Request};
use crate::error::Result;
use crate::page::Stop;
use crate::plan::{File, RowGroupPlan};
use crate::schema::{Field, Kind};
use alloc::vec::Vec;

/// Copies into new buffers of up to about this size run from the cache.
const TARGET_BYTES: usize = 8 << 20;
/// A wide table gets larger batches, so that a batch is not mostly its header.
const LEAST_COLUMN_BYTES: usize = 8 << 10;

pub struct Batcher {
    pub columns: Vec<Column>,
    batch_size: usize,
    target_bytes: usize,
    /// From the footer at the start of a row group, and from the last batch after that.
    row_bytes: usize,
    /// The batch being filled: its rows, the column next to read, and the bytes of those before.
    rows: usize,
    next_column: usize,
    spent: usize,
}

impl Batcher {
    pub fn new(file: &File, fields: &[Field], batch_size: usize, mode: DictionaryMode) -> Self {
        let mut columns = Vec::new();
        add_columns(file, fields, &mut Vec::new(), mode, &mut columns);
        let target_bytes = TARGET_BYTES.max(columns.len().saturating_mul(LEAST_COLUMN_BYTES));
        Self {
            columns,
            batch_size: batch_size.max(1),
            // The budgets below allow twice the target, and a step beyond that.
            target_bytes: target_bytes.min(file.limits.output_bytes / 4),
            row_bytes: 0,
            rows: 0,
            next_column: 0,
            spent: 0,
        }
    }

    #[inline(never)]
    pub fn start_row_group(
        &mut self,
        file: &File,
        row_group: &RowGroupPlan,
    ) -> Result<(), Failure> {
        let mut bytes = 0u64;
        for column in &mut self.columns {
            let started = row_group.chunk(file, column.index).and_then(|plan| {
                bytes = bytes.saturating_add(estimate_bytes(column, &plan));
                column.reader.start_chunk(plan)
            });
            started.map_err(|error| Failure::in_column(error, column.index))?;
        }
        let row_bytes = bytes / file.footer.row_groups[row_group.index].rows as u64;
        self.row_bytes = row_bytes.try_into().unwrap_or(usize::MAX);
        Ok(())
    }

    pub fn leaves(&self) -> Vec<usize> {
        self.columns.iter().map(|column| column.index).collect()
    }

    pub fn for_each_column(
        &mut self,
        work: &dyn Fn(&mut Column) -> Result<()>,
    ) -> Result<(), Failure> {
        let mut columns = self.columns.iter_mut();
        columns.try_for_each(|column| {
            work(column).map_err(|error| Failure::in_column(error, column.index))
        })
    }

    /// How many of `rows_left` rows of this size go into a batch.
    pub fn batch_rows(&self, rows_left: usize, row_bytes: usize) -> usize {
        let fitting = self.target_bytes / row_bytes.max(1);
        rows_left.min(self.batch_size).min(fitting.max(1))
    }

    /// Starts a batch out of the `rows_left` wanted rows that no batch has had yet.
    pub fn start_batch(&mut self, rows_left: usize) {
        (self.rows, self.next_column, self.spent) =
            (self.batch_rows(rows_left, self.row_bytes), 0, 0);
    }

    /// The column that stopped [`Self::fill`].
    pub fn current(&mut self) -> &mut Column {
        &mut self.columns[self.next_column]
    }

    /// Returns the batch's rows. A column that runs over its budget cuts the batch short, and the
    /// columns before it keep their surplus for the next.
    pub fn fill(&mut self, span: &mut Span, context: &mut Context) -> Result<usize, Stop> {
        let share = self.target_bytes / self.columns.len().max(1);
        while let Some(column) = self.columns.get_mut(self.next_column) {
            let bytes = (2 * self.target_bytes).saturating_sub(self.spent).max(share);
            let request = &Request { selection: &span.selection, rows: self.rows, bytes };
            match span.caches.iter_mut().find(|cache| cache.0 == column.index) {
                Some((_, cached)) => cached.read(&mut column.reader, request)?,
                None => column.reader.read(request, context)?,
            }
            self.rows = self.rows.min(column.reader.decoded.rows());
            self.spent = self.spent.saturating_add(column.reader.decoded.byte_size());
            self.next_column += 1;
        }
        let per_row =
            |column: &Column| column.reader.decoded.byte_size() / column.reader.decoded.rows();
        self.row_bytes = self.columns.iter().map(per_row).fold(0, usize::saturating_add);
        Ok(self.rows)
    }
}

fn add_columns<'a>(
    file: &File,
    fields: &'a [Field],
    path: &mut Vec<&'a Field>,
    mode: DictionaryMode,
    columns: &mut Vec<Column>,
) {
    for field in fields {
        path.push(field);
        if let Kind::Leaf { column, ref data_type, is_dictionary, .. } = field.kind {
            let mode = if is_dictionary { mode } else { DictionaryMode::None };
            columns.push(Column::new(column, &file.schema.leaves[column], path, data_type, mode));
        }
        add_columns(file, &field.children, path, mode, columns);
        path.pop();
    }
}

fn estimate_bytes(column: &Column, chunk: &ChunkPlan) -> u64 {
    let has_strings =
        column.reader.chunk.leaf.layout == Layout::Variable && !column.is_dictionary();
    let slots = chunk.levels.saturating_mul(column.reader.decoded.slot_bytes as u64);
    slots.saturating_add(if has_strings { chunk.uncompressed_bytes } else { 0 })
}
