//! Turns the row groups that pruning leaves into spans of wanted rows.
//!
//! A span is *planned* once the bytes of its filter columns are hinted at, and *ready* once its
//! rows are known and the bytes of its output columns are hinted at.

use super::evaluator::Evaluator;
use super::failure::Halt;
use super::hints::Hints;
use super::pruner::Pruner;
use super::{Explanation, Lane, ScanOptions, Stage};
use crate::buffer::Bitmap;
use crate::column::{Context, Selection};
use crate::error::Result;
use crate::page::Window;
use crate::plan::{Candidate, File, Query};
use alloc::collections::VecDeque;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::ops::Range;

/// The rows of a span that needs a mask. Under a limit it starts low, and grows with each span.
const SPAN_ROWS: Range<usize> = 32 * 1024..1024 * 1024;
const MOST_SPANS_AHEAD: usize = 1024;
/// How far planning runs ahead. It holds no bytes itself: the fetcher has its own budget.
const PLANNED_BYTES: u64 = 64 << 20;
/// How far the filter runs ahead of the output, which is how long it can hold back a batch.
const FILTERED_BYTES: u64 = 8 << 20;
/// What a hint costs to keep, counted among the bytes, so that many tiny ones are bounded too.
const HINT_BYTES: u64 = 256;

pub struct Span {
    pub candidate: Rc<Candidate>,
    pub selection: Selection,
    /// What the span adds to the bytes hinted at and held in masks.
    bytes: u64,
}

/// A span whose selection is the rows that the filter has yet to settle.
struct Planned {
    uncertain: Span,
    rows: Range<usize>,
}

pub struct Selector {
    file: Rc<File>,
    query: Query,
    outputs: Vec<usize>,
    pub hints: Hints,
    pruner: Pruner,
    evaluator: Evaluator,
    stage: Stage,
    /// The row group being cut into spans, and the first row not yet in one.
    cutting: Option<(Rc<Candidate>, usize)>,
    span_rows: usize,
    planned: VecDeque<Planned>,
    ready: VecDeque<Span>,
    /// Whether `ready` is being filled. It fills and drains in turns, so that hints come in bulk.
    is_filling: bool,
    /// What is left to skip and to take. Without a filter, the pruner sees to both.
    offset: u64,
    limit: u64,
    filtered_bytes: u64,
}

impl Selector {
    pub fn new(file: Rc<File>, options: &ScanOptions, outputs: Vec<usize>) -> Result<Self> {
        let query = Query::new(&file, options.filter.as_ref())?;
        let (offset, limit) =
            if options.filter.is_some() { (options.offset, options.limit) } else { (0, u64::MAX) };
        Ok(Self {
            hints: Hints::new(options.prefetch),
            pruner: Pruner::new(&file, options, outputs.clone()),
            evaluator: Evaluator::new(&file, &query),
            stage: Stage::Prune,
            cutting: None,
            span_rows: if limit < u64::MAX { SPAN_ROWS.start } else { SPAN_ROWS.end },
            planned: VecDeque::new(),
            ready: VecDeque::new(),
            is_filling: true,
            filtered_bytes: 0,
            offset,
            limit,
            file,
            query,
            outputs,
        })
    }

    pub fn total_rows(&self) -> Option<u64> {
        self.pruner.total_rows(&self.file)
    }

    /// The lane and the window of the last need.
    pub fn needing(&mut self) -> (Lane, &mut Window) {
        if self.stage == Stage::Prune {
            return self.pruner.needing();
        }
        let (epoch, column, window) = self.evaluator.needing();
        (Lane { stage: Stage::Select, epoch, column: Some(column) }, window)
    }

    /// Only prunes, and records the outcome.
    #[inline(never)]
    pub fn explain(
        &mut self,
        explanation: &mut Explanation,
        context: &mut Context,
    ) -> Result<(), Halt> {
        while let Some(candidate) = self.next_candidate(context)? {
            explanation.add(&self.file, &self.query, &self.outputs, &candidate)?;
        }
        Ok(())
    }

    /// The next span with a wanted row.
    #[inline(never)]
    pub fn next(&mut self, context: &mut Context) -> Result<Option<Span>, Halt> {
        self.is_filling |= self.has_room(2);
        while self.is_filling && self.limit > 0 && self.has_room(1) {
            self.plan_ahead(context)?;
            if self.planned.is_empty() {
                break;
            }
            self.settle_first(context)?;
        }
        self.is_filling = false;
        Ok(self.ready.pop_front())
    }

    /// Whether the ready spans are fewer than their most, divided by `share`.
    fn has_room(&self, share: usize) -> bool {
        let most_bytes = if self.query.tests.is_empty() { PLANNED_BYTES } else { FILTERED_BYTES };
        self.ready.is_empty()
            || self.hints.are_wanted()
                && self.ready.len() < MOST_SPANS_AHEAD / share
                && self.ready.iter().map(|span| span.bytes).sum::<u64>() < most_bytes / share as u64
    }

    fn next_candidate(&mut self, context: &mut Context) -> Result<Option<Candidate>, Halt> {
        self.stage = Stage::Prune;
        self.pruner
            .next(&self.file, &self.query, &mut self.hints, &mut context.pages)
            .map_err(|_| Halt::Need)
    }

    fn plan_ahead(&mut self, context: &mut Context) -> Result<(), Halt> {
        // Under a limit, what is fetched in vain is at most what was of use.
        let most_bytes = if self.limit < u64::MAX {
            self.filtered_bytes.min(PLANNED_BYTES)
        } else {
            PLANNED_BYTES
        };
        let mut bytes: u64 = self.planned.iter().map(|planned| planned.uncertain.bytes).sum();
        loop {
            let is_worthwhile =
                self.hints.are_wanted() && !self.query.tests.is_empty() && bytes < most_bytes;
            // A new wave would make the spans in hand wait for a round trip.
            let is_at_hand = self.cutting.is_some() || self.pruner.has_concluded();
            let goes_on = is_worthwhile && is_at_hand && self.planned.len() < MOST_SPANS_AHEAD;
            if !(self.planned.is_empty() || goes_on) {
                return Ok(());
            }
            if let Some((candidate, row)) = self.cutting.take() {
                bytes += self.plan_span(candidate, row)?;
            } else if let Some(candidate) = self.next_candidate(context)? {
                self.cutting = Some((Rc::new(candidate), 0));
            } else {
                return Ok(());
            }
        }
    }

    /// Plans the span from `row` on, if any row is left, and returns its bytes.
    fn plan_span(&mut self, candidate: Rc<Candidate>, row: usize) -> Result<u64> {
        let matches = &candidate.matches;
        let Some(mut rows) = matches.possible.hull_from(row) else { return Ok(0) };
        let mut selection = Selection::default();
        if !matches.certain.covers(&rows) {
            rows.end = rows.end.min(rows.start + self.span_rows);
            self.span_rows = SPAN_ROWS.end.min(2 * self.span_rows);
            selection = Selection::from_mask(rows.start, matches.uncertain().mask(&rows)?);
        }
        let columns = candidate.filter_columns(&self.query);
        let hinted =
            self.hints.add_columns(Stage::Select, &self.file, &candidate, &columns, &selection);
        let bytes = hinted + mask_bytes(&selection);
        self.cutting = Some((candidate.clone(), rows.end));
        self.planned.push_back(Planned { uncertain: Span { candidate, selection, bytes }, rows });
        Ok(bytes)
    }

    /// Runs the filter over the first planned span, which makes it ready or drops it.
    fn settle_first(&mut self, context: &mut Context) -> Result<(), Halt> {
        let Planned { uncertain: Span { candidate, selection, bytes }, rows } = &self.planned[0];
        let mut matched = Bitmap::default();
        if !selection.rows.is_empty() {
            self.stage = Stage::Select;
            matched = self.evaluator.evaluate(
                (&self.file, &self.query),
                candidate,
                selection,
                context,
            )?;
        }
        let wanted = candidate.matches.select(rows, &matched)?;
        let skipped = self.offset.min(wanted.count() as u64);
        let selection =
            wanted.window(skipped as usize, self.limit.try_into().unwrap_or(usize::MAX))?;
        self.offset -= skipped;
        if self.limit < u64::MAX {
            self.limit -= selection.count() as u64;
        }

        self.filtered_bytes += bytes;
        if selection.count() > 0 {
            let output = self.hints.add_columns(
                Stage::Decode,
                &self.file,
                candidate,
                &self.outputs,
                &selection,
            );
            let bytes =
                bytes + output + mask_bytes(&selection) + HINT_BYTES * self.outputs.len() as u64;
            self.ready.push_back(Span { candidate: candidate.clone(), selection, bytes });
        } else if let Some(last) = self.ready.back_mut() {
            last.bytes += bytes;
        }
        self.planned.pop_front();
        Ok(())
    }
}

fn mask_bytes(selection: &Selection) -> u64 {
    selection.mask.as_ref().map_or(0, |mask| mask.bytes().len() as u64)
}
