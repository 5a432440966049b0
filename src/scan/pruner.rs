//! The first two stages: a row group is judged by its statistics, and then by its look-ups. Several
//! row groups can wait between the two, so that their look-ups share a round trip.

use super::hints::Hints;
use super::lookups::{Lookup, LookupKind, RowGroupPruning};
use super::{Consumer, Stage};
use crate::column::ChunkCursor;
use crate::filter::Verdict;
use crate::page::{PageContext, Stop, Window};
use crate::plan::{Query, RowGroupPlan, RowGroups, RowSelection, Slice};
use alloc::collections::VecDeque;
use alloc::vec::Vec;

pub struct Pruner {
    row_groups: alloc::vec::IntoIter<(usize, Option<RowSelection>)>,
    is_enabled: bool,
    slice: Slice,
    /// Whether a later stage has a use for the indexes even of a row group whose every row matches.
    needs_indexes: bool,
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
    pub fn new(row_groups: RowGroups, slice: Slice, is_enabled: bool, needs_indexes: bool) -> Self {
        Self {
            row_groups: row_groups.0.into_iter(),
            is_enabled,
            slice,
            needs_indexes,
            waiting: VecDeque::new(),
            finished: 0,
            lookups: VecDeque::new(),
            lookups_run: 0,
            window: Window::default(),
            dictionary_cursor: None,
        }
    }

    /// Who has the last need.
    pub fn needing(&mut self) -> (Consumer, &mut Window) {
        let cursor = self.dictionary_cursor.as_mut();
        let consumer = Consumer { stage: Stage::Lookup, sequence: self.lookups_run, column: 0 };
        (consumer, cursor.map_or(&mut self.window, |cursor| &mut cursor.pages.window))
    }

    /// Judges the next row group by its statistics. Returns whether there was one.
    pub fn start_row_group(&mut self, query: &Query, hints: &mut Hints) -> bool {
        let Some((index, selection)) = self.row_groups.next() else { return false };
        let all_rows = query.file.footer.row_groups[index].rows;
        let selection = selection.unwrap_or_else(|| RowSelection::of(0..all_rows, Verdict::Always));
        let count = selection.count();
        let kept = self.slice.advance(count);
        let mut pruning = RowGroupPruning::new(query, index, selection.keep(kept.clone()));
        match kept.start {
            _ if count == 0 => pruning.prune("empty"),
            start if start == count => pruning.prune("offset"),
            _ if kept.is_empty() => pruning.prune("limit"),
            _ if self.is_enabled => pruning.apply_statistics(query),
            _ => {}
        }
        let is_partial =
            pruning.verdict() == Verdict::Maybe || self.needs_indexes || kept.len() < all_rows;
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
        if cfg!(feature = "decryption") && !query.file.footer.decrypted_columns.is_empty() {
            return super::encryption::run_lookup(pruning, query, &lookup, &mut self.window);
        }
        Ok(pruning.run(query, &lookup, &self.window.from(bytes.start)[..length]))
    }
}
