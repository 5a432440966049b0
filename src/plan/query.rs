use super::{ByteRanges, File, RowGroupPlan};
use crate::column::Selection;
use crate::error::Result;
use crate::filter::{Filter, Verdict};
use alloc::rc::Rc;
use alloc::vec::Vec;

/// What all the stages of a scan know about it.
pub struct Query {
    pub file: Rc<File>,
    pub filter: Rc<Filter>,
    /// The output's leaves, in order.
    pub outputs: Vec<usize>,
    /// Whether the plans should have the column index of the first of them.
    pub wants_column_index: bool,
    /// For each leaf of the file, whether it is among them.
    is_output: Vec<bool>,
}

impl Query {
    pub fn new(file: Rc<File>, filter: Rc<Filter>, outputs: Vec<usize>) -> Self {
        let mut is_output = alloc::vec![false; file.schema.leaves.len()];
        outputs.iter().for_each(|&column| is_output[column] = true);
        Self { file, filter, outputs, wants_column_index: false, is_output }
    }

    pub fn is_output(&self, column: usize) -> bool {
        self.is_output[column]
    }

    /// The leaves that the filter reads in a row group.
    pub fn tested_columns(&self, plan: &RowGroupPlan) -> Vec<usize> {
        let slots = self.filter.slots_of(&plan.residual);
        slots.into_iter().map(|slot| self.filter.columns[slot].index).collect()
    }

    /// The most that a column needs of a row group: the rows that may match if it is output, and
    /// otherwise those that pruning has not decided.
    pub fn byte_ranges(&self, plan: &RowGroupPlan, column: usize) -> Result<ByteRanges> {
        let (chunk, mut ranges) = (plan.chunk(&self.file, column)?, ByteRanges::after(0));
        for (rows, verdict) in plan.selection.runs_from(0) {
            if verdict == Verdict::Maybe || self.is_output(column) {
                ranges.add_rows(&chunk, &Selection::all(rows));
            }
        }
        Ok(ranges)
    }
}
