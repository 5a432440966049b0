use super::Failure;
use crate::buffer::try_push;
use crate::plan::{Query, RowGroupPlan};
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
    pub(super) fn add(&mut self, query: &Query, plan: &RowGroupPlan) -> Result<(), Failure> {
        if plan.pruned_by.is_some() {
            return Ok(try_push(&mut self.row_groups, (plan.index, plan.pruned_by, 0))?);
        }
        try_push(&mut self.row_groups, (plan.index, None, plan.selection.count()))?;
        for &column in query.tested_columns(plan).iter().chain(&query.outputs) {
            let ranges = query.byte_ranges(plan, column).map_err(|error| {
                Failure::in_column(error, column).in_row_group(Some(plan.index))
            })?;
            ranges
                .list
                .into_iter()
                .try_for_each(|range| try_push(&mut self.ranges, range.bytes))?;
        }
        Ok(())
    }
}
