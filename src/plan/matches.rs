use super::{BoundTest, File, RowRanges};
use crate::buffer::Bitmap;
use crate::column::{OffsetIndex, Selection};
use crate::error::Result;
use crate::filter::{Node, Verdict};
use crate::format::ColumnIndex;
use core::ops::Range;

/// The rows that may match, and those among them that surely do.
#[derive(Clone, Default)]
pub struct Matches {
    pub possible: RowRanges,
    pub certain: RowRanges,
}

impl Matches {
    pub fn of(verdict: Verdict, rows: Range<usize>) -> Self {
        let mut matches = Self::default();
        matches.push(verdict, rows);
        matches
    }

    fn push(&mut self, verdict: Verdict, rows: Range<usize>) {
        if verdict == Verdict::Always {
            self.certain.push(rows.clone());
        }
        if verdict != Verdict::Never {
            self.possible.push(rows);
        }
    }

    /// `of_test` gives the matches of each test among `rows`.
    pub fn of_node(node: &Node, rows: &Range<usize>, of_test: &dyn Fn(usize) -> Self) -> Self {
        let (children, neutral, keeps): (_, _, fn(bool, bool) -> bool) = match node {
            Node::Test(test) => return of_test(*test),
            Node::All(children) => (children, Verdict::Always, |left, right| left && right),
            Node::Any(children) => (children, Verdict::Never, |left, right| left || right),
        };
        children.iter().fold(Self::of(neutral, rows.clone()), |sum, child| {
            let child = Self::of_node(child, rows, of_test);
            Self {
                possible: sum.possible.combine(&child.possible, keeps),
                certain: sum.certain.combine(&child.certain, keeps),
            }
        })
    }

    /// Judges each page by a column index. `None` if the index shows signs of being wrong.
    pub fn of_pages(
        file: &File,
        test: &BoundTest,
        map: &OffsetIndex,
        index: &[u8],
    ) -> Option<Self> {
        let mut index = ColumnIndex::parse(index, map.page_count()).ok()?;
        let is_required = file.schema.leaves[test.column].max_definition == 0;
        let mut matches = Self::default();
        for rows in (0..map.page_count()).map(|page| map.rows(page)) {
            let (is_null_page, statistics) = index.next_page().ok()?;
            let verdict = match statistics.null_count {
                _ if !is_null_page => test.test.judge(&test.bounds(file, &statistics), rows.len()),
                // parquet-mr has flagged every page as null, when it had no statistics for them.
                Some(nulls) if nulls != rows.len() as u64 => return None,
                _ if is_required => return None,
                _ => Verdict::of(test.test.matches_null),
            };
            matches.push(verdict, rows);
        }
        Some(matches)
    }

    /// The rows that only the filter's columns can settle.
    pub fn uncertain(&self) -> RowRanges {
        self.possible.combine(&self.certain, |possible, certain| possible && !certain)
    }

    /// The matches among `rows`, given a bit for each of those that were uncertain.
    pub fn select(&self, rows: &Range<usize>, settled: &Bitmap) -> Result<Selection> {
        if self.certain.covers(rows) {
            return Ok(Selection::all(rows.clone()));
        }
        let mut mask = settled.spread(&self.uncertain().mask(rows)?)?;
        mask.combine(&self.certain.mask(rows)?, |settled, certain| settled | certain);
        Ok(Selection::from_mask(rows.start, mask))
    }
}
