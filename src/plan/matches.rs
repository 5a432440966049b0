use super::RowRanges;
use crate::buffer::Bitmap;
use crate::column::{OffsetIndex, Selection};
use crate::error::Result;
use crate::filter::{Bounds, Node, Test, Verdict};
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

    /// Judges each page by its bounds.
    pub fn of_pages(test: &Test, map: &OffsetIndex, pages: &[Bounds]) -> Self {
        let mut matches = Self::default();
        for (page, bounds) in pages.iter().enumerate() {
            let verdict = test.judge(bounds);
            if verdict != Verdict::Maybe {
                map.mark_pruned();
            }
            matches.push(verdict, map.rows(page));
        }
        matches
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
