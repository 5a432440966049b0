use super::{File, RowSelection, plan_chunk};
use crate::column::{ChunkPlan, OffsetIndex};
use crate::error::Result;
use crate::filter::Expression;
use alloc::rc::Rc;
use alloc::vec::Vec;

/// What pruning has found out about one row group.
pub struct RowGroupPlan {
    pub index: usize,
    pub selection: RowSelection,
    /// What is left of the filter, for the rows that may match.
    pub residual: Expression,
    /// By rising column.
    pub offset_indexes: Vec<(usize, Rc<OffsetIndex>)>,
    /// The bytes of the first output's column index, if the query wants them.
    pub column_index: Option<Vec<u8>>,
    /// Why no row is left, as `explain()` puts it.
    pub pruned_by: Option<&'static str>,
}

impl RowGroupPlan {
    pub fn offset_index(&self, column: usize) -> Option<&Rc<OffsetIndex>> {
        let found = self.offset_indexes.binary_search_by_key(&column, |entry| entry.0).ok()?;
        Some(&self.offset_indexes[found].1)
    }

    pub fn chunk(&self, file: &File, column: usize) -> Result<ChunkPlan> {
        let plan = plan_chunk(file, self.index, column)?;
        Ok(ChunkPlan { offset_index: self.offset_index(column).cloned(), ..plan })
    }
}
