//! Notices of the bytes that a scan will need. They only save time: a need may come without one.

use crate::column::Selection;
use crate::plan::{Candidate, File, find_pieces};
use alloc::vec::Vec;
use core::ops::Range;

/// Pieces are put in order of use by dealing them into turns of at least this many rows.
const TURN_ROWS: usize = 4096;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Prune,
    Select,
    Decode,
}

/// Who reads some bytes. It tells when hinted bytes can be let go of: a stage never returns to an
/// earlier epoch, and within one a column reads forwards.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lane {
    pub stage: Stage,
    /// The row group, or for pruning the wave of row groups.
    pub epoch: usize,
    /// Pruning has none, and reads in any order.
    pub column: Option<usize>,
}

pub struct Hints {
    is_wanted: bool,
    /// For each stage, in the order of use.
    list: Vec<(Lane, Range<u64>)>,
    /// For the two stages that read columns: the row group, and where each column's hints end.
    progress: [(usize, Vec<u64>); 2],
}

impl Hints {
    pub fn new(is_wanted: bool) -> Self {
        Self { is_wanted, list: Vec::new(), progress: Default::default() }
    }

    pub fn are_wanted(&self) -> bool {
        self.is_wanted
    }

    pub fn take(&mut self) -> Vec<(Lane, Range<u64>)> {
        core::mem::take(&mut self.list)
    }

    pub fn add(&mut self, lane: Lane, bytes: Range<u64>) {
        if self.is_wanted {
            self.list.push((lane, bytes));
        }
    }

    /// Hints at what some columns need for the selected rows, and returns how many bytes that is.
    /// A chunk that cannot be planned is left for its reader to report.
    pub fn add_columns(
        &mut self,
        stage: Stage,
        file: &File,
        candidate: &Candidate,
        columns: &[usize],
        selection: &Selection,
    ) -> u64 {
        if !self.is_wanted || selection.rows.is_empty() {
            return 0;
        }
        let epoch = candidate.row_group;
        let (row_group, ends) = &mut self.progress[usize::from(stage == Stage::Decode)];
        if core::mem::replace(row_group, epoch) != epoch {
            ends.clear();
        }
        ends.resize(columns.len(), 0);

        // The batcher goes through all its columns side by side, and the selector one by one.
        let rows = &selection.rows;
        let turn_rows =
            if stage == Stage::Decode { TURN_ROWS.max(rows.len() / TURN_ROWS) } else { usize::MAX };
        let mut turns: Vec<Vec<_>> = Vec::new();
        let mut bytes = 0;
        for (&column, end) in columns.iter().zip(ends) {
            let Ok(plan) = candidate.plan(file, column) else { continue };
            for piece in find_pieces(&plan, selection, *end) {
                let turn = piece.row.min(rows.end).saturating_sub(rows.start) / turn_rows;
                turns.resize_with(turns.len().max(turn + 1), Vec::new);
                (*end, bytes) = (piece.bytes.end, bytes + piece.bytes.end - piece.bytes.start);
                turns[turn].push((Lane { stage, epoch, column: Some(column) }, piece.bytes));
            }
        }
        self.list.extend(turns.into_iter().flatten());
        bytes
    }
}
