//! Goes through the row groups in waves. All the look-ups of a wave are hinted at together, so
//! they share one round trip.

use super::hints::Hints;
use super::inquiry::{Inquiry, Lookup, Task};
use super::{Lane, ScanOptions, Stage};
use crate::column::ChunkCursor;
use crate::filter::Verdict;
use crate::page::{PageContext, Stop, Window};
use crate::plan::{BoundTest, Candidate, File, Query};
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::ops::Range;

const WAVE_ROW_GROUPS: usize = 1024;
const WAVE_BYTES: u64 = 2 << 20;
/// Row groups with look-ups in one wave. Under a limit it starts low, and grows with each wave.
const WAVE_INQUIRIES: Range<usize> = 4..256;

pub struct Pruner {
    row_groups: alloc::vec::IntoIter<usize>,
    /// The output's leaves.
    outputs: Vec<usize>,
    is_enabled: bool,
    /// The rows to skip and to take, which can be applied here if there is no filter.
    window: Option<(u64, u64)>,
    /// Whether a later stage may cut even a row group whose every row matches.
    may_cut: bool,
    wave_number: usize,
    most_inquiries: usize,
    wave: VecDeque<Inquiry>,
    /// With the place of their inquiry in the wave.
    tasks: VecDeque<(usize, Task)>,
    index_window: Window,
    dictionary_cursor: Option<ChunkCursor>,
}

impl Pruner {
    pub fn new(file: &File, options: &ScanOptions, outputs: Vec<usize>) -> Self {
        let all = 0..file.footer.row_groups.len();
        let row_groups: Vec<usize> = match &options.row_groups {
            Some(chosen) => chosen.iter().copied().filter(|index| all.contains(index)).collect(),
            None => all.collect(),
        };
        let is_limited = options.limit < u64::MAX;
        Self {
            row_groups: row_groups.into_iter(),
            outputs,
            is_enabled: options.pruning,
            window: options.filter.is_none().then_some((options.offset, options.limit)),
            may_cut: options.filter.is_some() && (is_limited || options.offset > 0),
            wave_number: 0,
            most_inquiries: if is_limited { WAVE_INQUIRIES.start } else { WAVE_INQUIRIES.end },
            wave: VecDeque::new(),
            tasks: VecDeque::new(),
            index_window: Window::default(),
            dictionary_cursor: None,
        }
    }

    /// Known only without a filter, and before the first row group is taken.
    pub fn total_rows(&self, file: &File) -> Option<u64> {
        let (offset, limit) = self.window?;
        let rows = self
            .row_groups
            .as_slice()
            .iter()
            .map(|&index| file.footer.row_groups[index].rows as u64);
        Some(rows.sum::<u64>().saturating_sub(offset).min(limit))
    }

    /// The lane and the window of the last need.
    pub fn needing(&mut self) -> (Lane, &mut Window) {
        let window = self
            .dictionary_cursor
            .as_mut()
            .map_or(&mut self.index_window, |cursor| &mut cursor.pages.window);
        (Lane { stage: Stage::Prune, epoch: self.wave_number, column: None }, window)
    }

    /// Whether the next row group can be had without a new wave.
    pub fn has_concluded(&self) -> bool {
        self.tasks.is_empty() && !self.wave.is_empty()
    }

    /// The next row group, pruned or not. Stops only for a need.
    pub fn next(
        &mut self,
        file: &File,
        query: &Query,
        hints: &mut Hints,
        context: &mut PageContext,
    ) -> Result<Option<Candidate>, Stop> {
        if self.wave.is_empty() {
            self.start_wave(file, query, hints);
        }
        while let Some((place, task)) = self.tasks.front().cloned() {
            if !self.wave[place].is_pruned() {
                self.run(place, task, (file, query), hints, context)?;
            }
            self.tasks.pop_front();
        }
        Ok(self.wave.pop_front().map(|inquiry| inquiry.conclude(query)))
    }

    fn start_wave(&mut self, file: &File, query: &Query, hints: &mut Hints) {
        self.wave_number += 1;
        let (mut inquiries, mut bytes) = (0, 0);
        while self.wave.len() < WAVE_ROW_GROUPS
            && inquiries < self.most_inquiries
            && bytes < WAVE_BYTES
        {
            let Some(row_group) = self.row_groups.next() else { break };
            let (inquiry, tasks) = self.inquire(file, query, row_group);
            inquiries += usize::from(!tasks.is_empty());
            bytes += tasks.iter().map(|(_, range)| range.end - range.start).sum::<u64>();
            self.add_tasks(self.wave.len(), tasks, hints);
            self.wave.push_back(inquiry);
        }
        self.most_inquiries = WAVE_INQUIRIES.end.min(4 * self.most_inquiries);
    }

    fn inquire(&mut self, file: &File, query: &Query, row_group: usize) -> (Inquiry, Vec<Task>) {
        let all_rows = file.footer.row_groups[row_group].rows;
        let (rows, cut_by) = self.apply_window(all_rows);
        if rows.is_empty() {
            return (Inquiry::new(row_group, rows, Vec::new(), Some(cut_by)), Vec::new());
        }
        let judge = |test: &BoundTest| {
            if self.is_enabled { test.judge_row_group(file, row_group) } else { Verdict::Maybe }
        };
        let verdicts: Vec<Verdict> = query.tests.iter().map(judge).collect();
        let verdict = query.root.judge(&verdicts);
        let is_partial = verdict == Verdict::Maybe
            || verdict == Verdict::Always && (self.may_cut || rows.len() < all_rows);
        let inquiry = Inquiry::new(
            row_group,
            rows,
            verdicts,
            (verdict == Verdict::Never).then_some("statistics"),
        );
        let tasks = if self.is_enabled && is_partial {
            inquiry.list_tasks(file, query, &self.outputs)
        } else {
            Vec::new()
        };
        (inquiry, tasks)
    }

    /// The rows of the next row group that are left, and the reason if none are.
    fn apply_window(&mut self, rows: usize) -> (Range<usize>, &'static str) {
        let Some((offset, limit)) = self.window.as_mut().filter(|_| rows > 0) else {
            return (0..rows, "empty");
        };
        let start = (rows as u64).min(*offset);
        let count = (rows as u64 - start).min(*limit);
        (*offset, *limit) = (*offset - start, *limit - count);
        (
            start as usize..(start + count) as usize,
            if start == rows as u64 { "offset" } else { "limit" },
        )
    }

    fn add_tasks(&mut self, place: usize, tasks: Vec<Task>, hints: &mut Hints) {
        let lane = self.needing().0;
        for task in tasks {
            hints.add(lane, task.1.clone());
            self.tasks.push_back((place, task));
        }
    }

    fn run(
        &mut self,
        place: usize,
        task: Task,
        (file, query): (&File, &Query),
        hints: &mut Hints,
        context: &mut PageContext,
    ) -> Result<(), Stop> {
        let (inquiry, range) = (&mut self.wave[place], task.1.clone());
        if let Lookup::Dictionary { test } = task.0 {
            if self.dictionary_cursor.is_none() {
                self.dictionary_cursor = inquiry.open_chunk(file, query.tests[test].column);
            }
            if let Some(cursor) = &mut self.dictionary_cursor {
                inquiry.search_dictionary(test, query, cursor, range, context)?;
            }
            self.dictionary_cursor = None;
            return Ok(());
        }
        let length = (range.end - range.start) as usize;
        self.index_window.require(range.start, length, range.end)?;
        let further =
            inquiry.run(&task, &self.index_window.from(range.start)[..length], file, query);
        self.add_tasks(place, further.unwrap_or_default(), hints);
        Ok(())
    }
}
