//! One pass through the stages, for some columns of some rows. Most scans are one pass. A sort has
//! passes for its keys before the one for its output.

use super::batcher::Batcher;
use super::failure::Halt;
use super::planner::Planner;
use super::selector::Span;
use super::{Consumer, Stage};
use crate::buffer::Buffer;
use crate::column::Context;
use crate::error::Result;
use crate::page::Window;

pub struct Pass {
    pub planner: Planner,
    pub batcher: Batcher,
    /// The span that batches are being cut from: its wanted rows that none has had yet, and the
    /// first row that has not been numbered.
    span: Option<Span>,
    rows_left: usize,
    next_row: usize,
    is_filling: bool,
    /// Whether the batcher has the last need, and not the planner.
    is_decoding: bool,
}

impl Pass {
    pub fn new(planner: Planner, batcher: Batcher) -> Self {
        Self {
            planner,
            batcher,
            span: None,
            rows_left: 0,
            next_row: 0,
            is_filling: false,
            is_decoding: false,
        }
    }

    pub fn row_group(&self) -> Option<usize> {
        self.span.as_ref().map(|span| span.row_group.index)
    }

    /// Who has the last need.
    pub fn needing(&mut self) -> (Consumer, &mut Window) {
        let Some(sequence) = self.row_group().filter(|_| self.is_decoding) else {
            return self.planner.needing();
        };
        let column = self.batcher.current();
        let consumer = Consumer { stage: Stage::Decode, sequence, column: column.index };
        (consumer, &mut column.reader.chunk.pages.window)
    }

    pub fn run_ahead(&mut self, stage: Stage, context: &mut Context) -> Result<bool, Halt> {
        self.is_decoding = false;
        self.planner.run(stage, context)
    }

    /// Has each column decode the next batch, and returns its number of rows.
    pub fn next_batch(&mut self, context: &mut Context) -> Result<Option<usize>, Halt> {
        if self.rows_left == 0 {
            self.next_span(context)?;
        }
        let Some(span) = &mut self.span else { return Ok(None) };
        if !core::mem::replace(&mut self.is_filling, true) {
            self.batcher.start_batch(self.rows_left);
        }
        self.is_decoding = true;
        let rows = self.batcher.fill(span, context).map_err(|stop| {
            let column = self.batcher.current();
            Halt::of_reader(stop, &column.reader, column.index, span.row_group.index)
        })?;
        (self.rows_left, self.is_filling) = (self.rows_left - rows, false);
        Ok(Some(rows))
    }

    fn next_span(&mut self, context: &mut Context) -> Result<(), Halt> {
        let previous = self.row_group();
        self.is_decoding = false;
        self.span = self.planner.next_span(context)?;
        if let Some(span) = &self.span {
            if previous != Some(span.row_group.index) {
                self.batcher.start_row_group(&self.planner.query.file, &span.row_group)?;
            }
            (self.rows_left, self.next_row) = (span.selection.count(), span.selection.rows.start);
        }
        Ok(())
    }

    /// Replaces `numbers` by those in the file of the last batch's `count` rows. Call it for every
    /// batch or for none.
    pub fn number_rows(&mut self, count: usize, numbers: &mut Buffer) -> Result<()> {
        let Some(Span { row_group, selection, .. }) = &self.span else { return Ok(()) };
        let first_row = self.planner.query.file.rows_of(row_group.index).start;
        numbers.clear();
        for number in numbers.grow::<u64>(count)? {
            let row = selection.next_wanted(self.next_row);
            (*number, self.next_row) = (first_row + row as u64, row + 1);
        }
        Ok(())
    }
}
