use super::{File, Matches, Query, plan_chunk};
use crate::column::{ChunkPlan, OffsetIndex};
use crate::error::Result;
use crate::filter::Verdict;
use alloc::rc::Rc;
use alloc::vec::Vec;

/// What pruning has found out about one row group.
pub struct Candidate {
    pub row_group: usize,
    pub matches: Matches,
    /// Of each test, over the whole row group.
    pub verdicts: Vec<Verdict>,
    /// By rising column.
    pub maps: Vec<(usize, Rc<OffsetIndex>)>,
    /// Why no row is left, as `explain()` puts it.
    pub pruned_by: Option<&'static str>,
}

impl Candidate {
    pub fn map(&self, column: usize) -> Option<&Rc<OffsetIndex>> {
        self.maps.binary_search_by_key(&column, |map| map.0).ok().map(|found| &self.maps[found].1)
    }

    pub fn plan(&self, file: &File, column: usize) -> Result<ChunkPlan> {
        let plan = plan_chunk(file, self.row_group, column)?;
        Ok(ChunkPlan { offset_index: self.map(column).cloned(), ..plan })
    }

    /// The columns that must be read to settle the uncertain rows, each once.
    pub fn filter_columns(&self, query: &Query) -> Vec<usize> {
        let mut columns = Vec::new();
        for column in
            query.open_tests(&self.verdicts).into_iter().map(|test| query.tests[test].column)
        {
            if !columns.contains(&column) {
                columns.push(column);
            }
        }
        columns
    }
}
