//! The first two stages: a row group is judged by its statistics, and then by its look-ups. Several
//! row groups can wait between the two, so that their look-ups share a round trip.

use super::hints::Hints;
use super::lookups::{Lookup, LookupKind, RowGroupPruning};
use super::{Consumer, ScanOptions, Stage};
use crate::column::ChunkCursor;
use crate::filter::Verdict;
use crate::page::{PageContext, Stop, Window};
use crate::plan::{File, Query, RowGroupPlan, Slice};
use alloc::collections::VecDeque;
use alloc::vec::Vec;

pub struct Pruner {
    row_groups: alloc::vec::IntoIter<usize>,
    is_enabled: bool,
    slice: Slice,
    /// Whether a later stage may cut even a row group whose every row matches.
    may_cut: bool,
    /// The row groups between the stages, each with how many of its look-ups are yet to run.
    waiting: VecDeque<(RowGroupPruning, usize)>,
    /// How many row groups have left that queue.
    finished: usize,
    /// Each with the number of its row group, counted like `finished`.
    lookups: VecDeque<(usize, Lookup)>,
    lookups_run: usize,
    window: Window,
    dictionary_cursor: Option<ChunkCursor>,
}

impl Pruner {
    /// `slice` counts all rows, and so is not that of the options if there is a filter.
    pub fn new(file: &File, options: &ScanOptions, slice: Slice) -> Self {
        let all = 0..file.footer.row_groups.len();
        let row_groups: Vec<usize> = match &options.row_groups {
            Some(chosen) => chosen.iter().copied().filter(|index| all.contains(index)).collect(),
            None => all.collect(),
        };
        Self {
            row_groups: row_groups.into_iter(),
            is_enabled: options.pruning,
            slice,
            may_cut: slice != options.slice,
            waiting: VecDeque::new(),
            finished: 0,
            lookups: VecDeque::new(),
            lookups_run: 0,
            window: Window::default(),
            dictionary_cursor: None,
        }
    }

    /// The rows that are yet to go through, before any is pruned.
    pub fn rows_left(&self, file: &File) -> u64 {
        let rows = |&index: &usize| file.footer.row_groups[index].rows as u64;
        self.slice.len_of(self.row_groups.as_slice().iter().map(rows).sum())
    }

    /// Who has the last need.
    pub fn needing(&mut self) -> (Consumer, &mut Window) {
        let cursor = self.dictionary_cursor.as_mut();
        let consumer = Consumer { stage: Stage::Lookup, sequence: self.lookups_run, column: 0 };
        (consumer, cursor.map_or(&mut self.window, |cursor| &mut cursor.pages.window))
    }

    /// Judges the next row group by its statistics. Returns whether there was one.
    pub fn start_row_group(&mut self, query: &Query, hints: &mut Hints) -> bool {
        let Some(index) = self.row_groups.next() else { return false };
        let all_rows = query.file.footer.row_groups[index].rows;
        let rows = self.slice.advance(all_rows);
        let mut pruning = RowGroupPruning::new(query, index, rows.clone());
        match rows.start {
            _ if all_rows == 0 => pruning.prune("empty"),
            start if start == all_rows => pruning.prune("offset"),
            _ if rows.is_empty() => pruning.prune("limit"),
            _ if self.is_enabled => pruning.apply_statistics(query),
            _ => {}
        }
        let is_partial =
            pruning.verdict() == Verdict::Maybe || self.may_cut || rows.len() < all_rows;
        let has_lookups = self.is_enabled && is_partial && !pruning.is_pruned();
        let lookups = if has_lookups { pruning.list_lookups(query) } else { Vec::new() };
        self.waiting.push_back((pruning, 0));
        self.add_lookups(self.finished + self.waiting.len() - 1, lookups, hints);
        true
    }

    fn add_lookups(&mut self, number: usize, lookups: Vec<Lookup>, hints: &mut Hints) {
        self.waiting[number - self.finished].1 += lookups.len();
        for lookup in lookups {
            hints.add_lookup(self.lookups_run + self.lookups.len(), lookup.bytes.clone());
            self.lookups.push_back((number, lookup));
        }
    }

    /// Runs look-ups until the first waiting row group has no more. Stops only for a need.
    pub fn finish_row_group(
        &mut self,
        query: &Query,
        hints: &mut Hints,
        context: &mut PageContext,
    ) -> Result<Option<RowGroupPlan>, Stop> {
        while self.waiting.front().is_some_and(|first| first.1 > 0) {
            let (number, lookup) = self.lookups[0].clone();
            let further = self.run(query, number - self.finished, lookup, context)?;
            self.lookups.pop_front();
            self.lookups_run += 1;
            self.waiting[number - self.finished].1 -= 1;
            self.add_lookups(number, further.unwrap_or_default(), hints);
        }
        let first = self.waiting.pop_front();
        self.finished += usize::from(first.is_some());
        Ok(first.map(|(pruning, _)| pruning.finish(query)))
    }

    fn run(
        &mut self,
        query: &Query,
        place: usize,
        lookup: Lookup,
        context: &mut PageContext,
    ) -> Result<Option<Vec<Lookup>>, Stop> {
        let (pruning, bytes) = (&mut self.waiting[place].0, lookup.bytes.clone());
        if pruning.is_pruned() {
            return Ok(None);
        }
        if let LookupKind::Dictionary { slot } = lookup.kind {
            if self.dictionary_cursor.is_none() {
                self.dictionary_cursor = pruning.open_chunk(query, slot);
            }
            if let Some(cursor) = &mut self.dictionary_cursor {
                pruning.search_dictionary(query, slot, cursor, bytes, context)?;
            }
            self.dictionary_cursor = None;
            return Ok(None);
        }
        let length = (bytes.end - bytes.start) as usize;
        self.window.require(bytes.start, length, bytes.end)?;
        Ok(pruning.run(query, &lookup, &self.window.from(bytes.start)[..length]))
    }
}
