//! The stages that decide which rows are output, and the queues between them.
//!
//! ```text
//! Statistics --> row groups --> Lookup --> row groups --> Filter --> spans --> Decode
//!     '-- hints at indexes        '-- at the filter's pages   '-- at the output's pages
//! ```
//!
//! [`Planner::next_span`] runs a stage only when the later ones have nothing to do. A caller whose
//! bytes take long to come can also run a stage ahead, to have its hints sooner. How far is for
//! the caller to decide: see `src/js/file/scan/look-ahead.ts`.

use super::failure::Halt;
use super::hints::Hints;
use super::pruner::Pruner;
use super::selector::{Selector, Span};
use super::{Consumer, Failure, ScanOptions, Stage};
use crate::column::Context;
use crate::filter::Verdict;
use crate::page::Window;
use crate::plan::{Query, RowGroupPlan, RowGroups, Slice};
use alloc::collections::VecDeque;
use alloc::rc::Rc;

pub struct Planner {
    pub query: Query,
    pub hints: Hints,
    /// Whether row groups leave after the lookups, pruned or not, through [`Self::next_row_group`].
    only_prunes: bool,
    pruner: Pruner,
    selector: Selector,
    /// The stage that ran last.
    stage: Stage,
    spans: VecDeque<Span>,
    span_bytes: usize,
    /// It waits its turn behind the spans, so that running ahead loses no row.
    failure: Option<Failure>,
}

impl Planner {
    pub fn new(query: Query, row_groups: RowGroups, slice: Slice, options: &ScanOptions) -> Self {
        // Without a filter every row matches, so the slice can go first and prune.
        let is_filtered = query.filter.root.verdict() != Verdict::Always;
        let (before, after) = if is_filtered { (Slice::ALL, slice) } else { (slice, Slice::ALL) };
        let needs_indexes = after != Slice::ALL || query.wants_column_index;
        let pruner = Pruner::new(row_groups, before, options.pruning, needs_indexes);
        Self {
            hints: Hints::new(options.hints),
            only_prunes: false,
            pruner,
            selector: Selector::new(&query, after),
            stage: Stage::Statistics,
            spans: VecDeque::new(),
            span_bytes: 0,
            failure: None,
            query,
        }
    }

    pub fn pruning(
        query: Query,
        row_groups: RowGroups,
        slice: Slice,
        options: &ScanOptions,
    ) -> Self {
        Self { only_prunes: true, ..Self::new(query, row_groups, slice, options) }
    }

    /// As [`Self::next_span`], for a planner that only prunes.
    pub fn next_row_group(
        &mut self,
        context: &mut Context,
    ) -> Result<Option<Rc<RowGroupPlan>>, Halt> {
        if self.selector.row_groups.is_empty() {
            self.next_span(context)?;
        }
        Ok(self.selector.row_groups.pop_front())
    }

    /// The memory that the spans ahead of the decoder take.
    pub fn span_bytes(&self) -> usize {
        self.span_bytes
    }

    /// Who has the last need.
    pub fn needing(&mut self) -> (Consumer, &mut Window) {
        match self.stage {
            Stage::Filter => self.selector.filter.needing(&self.query),
            _ => self.pruner.needing(),
        }
    }

    /// Does a little work, and pauses unless that gives a span or is the end.
    #[inline(never)]
    pub fn next_span(&mut self, context: &mut Context) -> Result<Option<Span>, Halt> {
        let has_worked = self.spans.is_empty()
            && (self.run(Stage::Filter, context)?
                || self.run(Stage::Lookup, context)?
                || self.run(Stage::Statistics, context)?);
        match (self.spans.pop_front(), &self.failure) {
            (Some(span), _) => {
                self.span_bytes -= span.byte_size();
                Ok(Some(span))
            }
            (None, Some(failure)) => Err(failure.clone().into()),
            (None, None) if has_worked => Err(Halt::Pause),
            (None, None) => Ok(None),
        }
    }

    /// Does one row group or one window of a stage, and returns whether there was any. It stops
    /// only for a need.
    pub fn run(&mut self, stage: Stage, context: &mut Context) -> Result<bool, Halt> {
        if self.failure.is_some() || self.selector.has_reached_limit() && !self.only_prunes {
            return Ok(false);
        }
        self.stage = stage;
        let outcome = match stage {
            Stage::Statistics => Ok(self.pruner.start_row_group(&self.query, &mut self.hints)),
            Stage::Lookup => self.run_lookups(context),
            Stage::Filter => self.run_filter(context),
            Stage::Decode => Ok(false),
        };
        if let Err(Halt::Failed(failure)) = outcome {
            self.failure = Some(failure);
            return Ok(false);
        }
        outcome
    }

    fn run_lookups(&mut self, context: &mut Context) -> Result<bool, Halt> {
        let plan = self.pruner.finish_row_group(&self.query, &mut self.hints, &mut context.pages);
        let Some(plan) = plan.map_err(|_| Halt::Need)? else { return Ok(false) };
        if plan.pruned_by.is_none() && !self.only_prunes {
            self.hints.add_tested_columns(&self.query, &plan);
        }
        if plan.pruned_by.is_none() || self.only_prunes {
            self.selector.row_groups.push_back(Rc::new(plan));
        }
        Ok(true)
    }

    fn run_filter(&mut self, context: &mut Context) -> Result<bool, Halt> {
        if self.only_prunes || self.selector.row_groups.is_empty() {
            return Ok(false);
        }
        if let Some(span) = self.selector.advance(&self.query, context)? {
            self.hints.add_output_columns(&self.query, &span);
            self.span_bytes += span.byte_size();
            self.spans.push_back(span);
        }
        Ok(true)
    }
}
