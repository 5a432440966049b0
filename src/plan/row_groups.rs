use super::{File, RowSelection};
use crate::buffer::try_push;
use crate::error::{Result, fault};
use crate::filter::Verdict;
use alloc::vec::Vec;
use core::ops::Range;

/// The rows that a pass starts from: rising row groups, each whole or in part.
pub struct RowGroups(pub Vec<(usize, Option<RowSelection>)>);

impl RowGroups {
    pub fn whole(indexes: Vec<usize>) -> Self {
        Self(indexes.into_iter().map(|index| (index, None)).collect())
    }

    /// `rows` are the file's, and rise.
    pub fn of_rows(file: &File, rows: &[u64]) -> Result<Self> {
        let runs = rows.chunk_by(|a, b| a + 1 == *b);
        Self::of_ranges(file, &mut runs.map(|run| run[0]..run[0] + run.len() as u64))
    }

    pub fn of_ranges(file: &File, ranges: &mut dyn Iterator<Item = Range<u64>>) -> Result<Self> {
        let (mut groups, mut index) = (Vec::new(), 0);
        for mut range in ranges {
            while !range.is_empty() {
                if index == file.footer.row_groups.len() {
                    return Err(fault!(InvalidOption, "take has a row that the file lacks."));
                }
                let rows = file.rows_of(index);
                if range.start >= rows.end {
                    index += 1;
                    continue;
                }
                if groups.last().is_none_or(|last: &(_, _)| last.0 != index) {
                    try_push(&mut groups, (index, Some(RowSelection::default())))?;
                }
                let end = range.end.min(rows.end);
                if let Some((_, Some(selection))) = groups.last_mut() {
                    selection.push((range.start - rows.start) as usize, Verdict::Never);
                    selection.push((end - rows.start) as usize, Verdict::Always);
                }
                range.start = end;
            }
        }
        Ok(Self(groups))
    }
}
