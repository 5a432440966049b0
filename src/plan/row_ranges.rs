use crate::buffer::Bitmap;
use crate::error::Result;
use alloc::vec::Vec;
use core::ops::Range;

/// A set of a row group's rows, as the rising starts and ends of its stretches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RowRanges(Vec<usize>);

impl From<Range<usize>> for RowRanges {
    fn from(rows: Range<usize>) -> Self {
        let mut ranges = Self::default();
        ranges.push(rows);
        ranges
    }
}

impl RowRanges {
    /// Adds rows that come after all the others.
    pub fn push(&mut self, rows: Range<usize>) {
        match self.0.last_mut() {
            _ if rows.is_empty() => {}
            Some(end) if *end == rows.start => *end = rows.end,
            _ => self.0.extend([rows.start, rows.end]),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Range<usize>> {
        self.0.as_chunks().0.iter().map(|&[start, end]| start..end)
    }

    pub fn count(&self) -> usize {
        self.iter().map(|rows| rows.len()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn covers(&self, rows: &Range<usize>) -> bool {
        self.iter().any(|stretch| stretch.start <= rows.start && rows.end <= stretch.end)
    }

    /// From the first of its rows that is `row` or later, to the end of its last.
    pub fn hull_from(&self, row: usize) -> Option<Range<usize>> {
        let first = self.iter().find(|rows| rows.end > row)?;
        Some(first.start.max(row)..*self.0.last()?)
    }

    /// The rows for which `keeps(in self, in other)` holds. It must not hold for two `false`s.
    pub fn combine(&self, other: &Self, keeps: fn(bool, bool) -> bool) -> Self {
        let mut edges = Vec::new();
        let (mut left, mut right) = (0, 0);
        while let Some(&row) = self.0.get(left).into_iter().chain(other.0.get(right)).min() {
            left += usize::from(self.0.get(left) == Some(&row));
            right += usize::from(other.0.get(right) == Some(&row));
            if keeps(left % 2 == 1, right % 2 == 1) != (edges.len() % 2 == 1) {
                edges.push(row);
            }
        }
        Self(edges)
    }

    /// A bit for each of `rows`.
    pub fn mask(&self, rows: &Range<usize>) -> Result<Bitmap> {
        let mut mask = Bitmap::default();
        for (index, &edge) in self.0.iter().enumerate() {
            mask.push_run(
                index % 2 == 1,
                edge.max(rows.start).min(rows.end) - rows.start - mask.len(),
            )?;
        }
        mask.push_run(false, rows.len() - mask.len())?;
        Ok(mask)
    }
}
