use crate::buffer::try_push;
use crate::column::Selection;
use crate::error::Result;
use crate::plan::{Candidate, File, Query, RowRanges, find_pieces};
use alloc::vec::Vec;
use core::ops::Range;

/// What a scan would do, as far as pruning can tell.
#[derive(Default)]
pub struct Explanation {
    /// The index of each row group, why it is pruned, and how many of its rows may match.
    pub row_groups: Vec<(usize, Option<&'static str>, usize)>,
    /// The pages to fetch if all those rows match. They can overlap, and have no order.
    pub ranges: Vec<Range<u64>>,
}

impl Explanation {
    pub(super) fn add(
        &mut self,
        file: &File,
        query: &Query,
        outputs: &[usize],
        candidate: &Candidate,
    ) -> Result<()> {
        let matches = &candidate.matches;
        self.row_groups.push((candidate.row_group, candidate.pruned_by, matches.possible.count()));
        if candidate.pruned_by.is_none() {
            self.add_columns(
                file,
                candidate,
                &candidate.filter_columns(query),
                &matches.uncertain(),
            )?;
            self.add_columns(file, candidate, outputs, &matches.possible)?;
        }
        Ok(())
    }

    fn add_columns(
        &mut self,
        file: &File,
        candidate: &Candidate,
        columns: &[usize],
        rows: &RowRanges,
    ) -> Result<()> {
        for &column in columns {
            let plan = candidate.plan(file, column)?;
            let mut end = 0;
            for stretch in rows.iter() {
                for piece in find_pieces(&plan, &Selection::all(stretch), end) {
                    end = piece.bytes.end;
                    try_push(&mut self.ranges, piece.bytes)?;
                }
            }
        }
        Ok(())
    }
}
