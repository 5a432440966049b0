//! Finds the rows that match in a *window* of a row group's rows.
//!
//! The filter's conjuncts run one after the other, and each narrows a mask. A column is decoded
//! when a conjunct first needs it, and only for the rows that are left by then:
//!
//! ```text
//!                           mask
//! at the start              1 1 1 1 1 1
//! fare > 50                 0 1 0 0 1 1     fare is decoded for six rows,
//! zone = 'JFK'              0 1 0 0 0 1     zone for three,
//! fare < 90 or tip > 0      0 1 0 0 0 0     tip for two, and fare not again
//! ```
//!
//! A column of long values can use up its byte budget before the window's end. The window is then
//! done in several parts, and the other columns keep their further rows for the next part.

use super::evaluator::{Evaluator, Rows};
use super::failure::Halt;
use super::{Consumer, Failure, Stage};
use crate::buffer::Bitmap;
use crate::column::{CachedRows, ChunkCursor, ColumnReader, Context, Decoded, Request, Selection};
use crate::error::Result;
use crate::filter::{Expression, Verdict};
use crate::page::{Stop, Window};
use crate::plan::{Query, RowGroupPlan};
use alloc::vec::Vec;

/// Few enough for a window's values to stay in the cache.
const WINDOW_ROWS: usize = 16 * 1024;
const COLUMN_BYTES: usize = 1 << 20;
/// A large filter gets smaller windows, so that none takes more than some milliseconds.
const WINDOW_TESTS: usize = 8 << 20;
/// With more, they are a list that is better evaluated whole.
const MAX_CONJUNCTS: usize = 16;

struct Conjunct {
    evaluator: Evaluator,
    slots: Vec<usize>,
    passes: usize,
    /// About what a row costs, as the bytes that it takes in the file and one for each pass.
    cost: f32,
    /// How many rows it has been given, and how many of them it has turned down.
    rows: f32,
    rejected: f32,
}

pub struct RowFilter {
    /// For each of the filter's columns, its reader and which of the window's rows that holds.
    readers: Vec<ColumnReader>,
    held: Vec<Bitmap>,
    row_group: usize,
    conjuncts: Vec<Conjunct>,
    /// The columns that the row group needs, and those of them that are output too.
    slots: Vec<usize>,
    output_slots: Vec<usize>,
    /// The rows of the window that may still match, from `first_row` on.
    first_row: usize,
    mask: Bitmap,
    is_certain: bool,
    /// The length of the part in hand, and the conjunct that it has got to.
    part: usize,
    next_conjunct: usize,
    /// The column that was last read.
    slot: usize,
}

impl RowFilter {
    pub fn new(query: &Query) -> Self {
        let columns = &query.filter.columns;
        let readers = columns.iter().enumerate().map(|(slot, column)| {
            let leaf = query.file.schema.leaves[column.index].clone();
            ColumnReader::new(ChunkCursor::new(leaf, None), no_rows(query, slot))
        });
        Self {
            readers: readers.collect(),
            held: columns.iter().map(|_| Bitmap::default()).collect(),
            row_group: 0,
            conjuncts: Vec::new(),
            slots: Vec::new(),
            output_slots: Vec::new(),
            first_row: 0,
            mask: Bitmap::default(),
            is_certain: false,
            part: 0,
            next_conjunct: 0,
            slot: 0,
        }
    }

    /// Who has the last need.
    pub fn needing(&mut self, query: &Query) -> (Consumer, &mut Window) {
        let column = query.filter.columns[self.slot].index;
        let consumer = Consumer { stage: Stage::Filter, sequence: self.row_group, column };
        (consumer, &mut self.readers[self.slot].chunk.pages.window)
    }

    pub fn start_row_group(&mut self, query: &Query, plan: &RowGroupPlan) -> Result<(), Failure> {
        let Query { file, filter, .. } = query;
        self.row_group = plan.index;
        self.slots = filter.slots_of(&plan.residual);
        self.output_slots = self.slots.clone();
        self.output_slots.retain(|&slot| query.is_output(filter.columns[slot].index));
        let mut row_bytes = alloc::vec![0.0; filter.columns.len()];
        for &slot in &self.slots {
            let column = filter.columns[slot].index;
            let started = plan.chunk(file, column).and_then(|chunk| {
                row_bytes[slot] = chunk.uncompressed_bytes as f32 / chunk.rows as f32;
                self.readers[slot].start_chunk(chunk)
            });
            started.map_err(|error| Failure::in_column(error, column))?;
        }

        let expressions: &[Expression] = match plan.residual.conjuncts() {
            conjuncts if conjuncts.len() <= MAX_CONJUNCTS => conjuncts,
            _ => core::slice::from_ref(&plan.residual),
        };
        self.conjuncts.clear();
        for expression in expressions {
            let (evaluator, slots) =
                (Evaluator::new(filter, expression)?, filter.slots_of(expression));
            let bytes: f32 = slots.iter().map(|&slot| row_bytes[slot]).sum();
            let passes = evaluator.passes(filter);
            let cost = bytes + passes as f32;
            // Until it has run, a conjunct is taken to turn down half its rows.
            self.conjuncts.push(Conjunct {
                evaluator,
                slots,
                passes,
                cost,
                rows: 2.0,
                rejected: 1.0,
            });
        }
        Ok(())
    }

    /// Whether rows must go through a window even if they are known to match.
    pub fn has_output_columns(&self) -> bool {
        !self.output_slots.is_empty()
    }

    pub fn has_window(&self) -> bool {
        !self.mask.is_empty()
    }

    pub fn window_rows(&self) -> usize {
        let passes: usize = self.conjuncts.iter().map(|it| it.passes).sum();
        (WINDOW_TESTS / passes.max(1)).clamp(64, WINDOW_ROWS)
    }

    /// The rows of the mask all have this verdict.
    pub fn start_window(&mut self, first_row: usize, mask: Bitmap, verdict: Verdict) {
        (self.first_row, self.mask, self.is_certain) =
            (first_row, mask, verdict == Verdict::Always);
        self.start_part();
    }

    fn start_part(&mut self) {
        self.part = self.mask.len();
        self.next_conjunct = if self.is_certain { self.conjuncts.len() } else { 0 };
        // Least cost for each row turned down goes first. An insertion sort is the smallest.
        let rank = |it: &Conjunct| it.cost * it.rows / it.rejected;
        for end in 1..self.conjuncts.len() {
            let place =
                self.conjuncts[..end].partition_point(|it| rank(it) <= rank(&self.conjuncts[end]));
            (place..end).rev().for_each(|at| self.conjuncts.swap(at, at + 1));
        }
    }

    /// The first row of the next part, and a bit for each of its rows. After a need, call it again.
    pub fn evaluate(
        &mut self,
        query: &Query,
        context: &mut Context,
    ) -> Result<(usize, Bitmap), Halt> {
        while self.next_conjunct < self.conjuncts.len() {
            let slots = self.conjuncts[self.next_conjunct].slots.clone();
            self.decode(query, &slots, context)?;
            let left = self.mask.slice(0..self.part)?;
            let count = left.count_ones();
            if count == 0 {
                break;
            }
            slots.iter().try_for_each(|&slot| self.narrow(slot))?;
            let rows = Rows { filter: &query.filter, readers: &self.readers, count };
            let conjunct = &mut self.conjuncts[self.next_conjunct];
            let matches = conjunct.evaluator.evaluate(&rows, &mut context.scratch)?;
            conjunct.rows += count as f32;
            conjunct.rejected += (count - matches.count_ones()) as f32;
            self.set_part(matches.spread(&left)?)?;
            self.next_conjunct += 1;
        }
        self.decode(query, &self.output_slots.clone(), context)?;
        Ok((self.first_row, self.mask.slice(0..self.part)?))
    }

    fn set_part(&mut self, mut bits: Bitmap) -> Result<()> {
        bits.push_range(&self.mask, self.part..self.mask.len())?;
        self.mask = bits;
        Ok(())
    }

    /// Makes some columns hold the part's remaining rows. That can shorten the part.
    fn decode(
        &mut self,
        query: &Query,
        slots: &[usize],
        context: &mut Context,
    ) -> Result<(), Halt> {
        for &slot in slots {
            self.slot = slot;
            self.decode_column(context).map_err(|stop| {
                let column = query.filter.columns[slot].index;
                Halt::of_reader(stop, &self.readers[slot], column, self.row_group)
            })?;
        }
        Ok(())
    }

    fn decode_column(&mut self, context: &mut Context) -> Result<(), Stop> {
        let (reader, held) = (&mut self.readers[self.slot], &mut self.held[self.slot]);
        let (start, rows_before) = (held.len(), held.count_ones());
        if start < self.part {
            let wanted = self.mask.slice(start..self.part)?;
            let selection = &Selection::from_mask(self.first_row + start, wanted);
            let rows = rows_before + selection.count();
            reader.read(&Request { selection, rows, bytes: COLUMN_BYTES }, context)?;
            let first_unread = self.mask.find_one(start, reader.decoded.rows() - rows_before);
            self.part = first_unread.map_or(self.part, |row| row.min(self.part));
            held.push_range(&self.mask, start..self.part)?;
        }
        Ok(())
    }

    /// Drops the rows that a column holds and that have been turned down since.
    fn narrow(&mut self, slot: usize) -> Result<()> {
        let held = &mut self.held[slot];
        let left = self.mask.slice(0..held.len())?;
        if left.count_ones() < held.count_ones() {
            self.readers[slot].decoded.retain(&left.extract(held)?)?;
            *held = left;
        }
        Ok(())
    }

    /// Ends the part, whose `wanted` rows go into the caches of the columns that are output too.
    pub fn finish_part(
        &mut self,
        query: &Query,
        wanted: Bitmap,
        caches: &mut Vec<(usize, CachedRows)>,
    ) -> Result<()> {
        let count = wanted.count_ones();
        self.set_part(wanted)?;
        for place in 0..self.output_slots.len() * usize::from(count > 0) {
            let slot = self.output_slots[place];
            self.narrow(slot)?;
            let reader = &self.readers[slot];
            if place == caches.len() {
                caches.push((
                    query.filter.columns[slot].index,
                    CachedRows::new(no_rows(query, slot)),
                ));
            }
            caches[place].1.push(reader, count)?;
        }
        for &slot in &self.slots {
            let (decoded, held) = (&mut self.readers[slot].decoded, &mut self.held[slot]);
            *held = held.slice(self.part.min(held.len())..held.len())?;
            let surplus = decoded.split_off(decoded.rows() - held.count_ones())?;
            decoded.restart(surplus);
        }
        self.first_row += self.part;
        self.mask = self.mask.slice(self.part..self.mask.len())?;
        self.start_part();
        Ok(())
    }
}

fn no_rows(query: &Query, slot: usize) -> Decoded {
    let (schema, column) = (&query.file.schema, &query.filter.columns[slot]);
    let layout = schema.leaves[column.index].layout;
    Decoded::new(&schema.path_to_leaf(column.field), layout, true, size_of::<u32>())
}
