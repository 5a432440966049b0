use crate::buffer::Bitmap;
use crate::error::Result;
use crate::filter::{Expression, Verdict};
use alloc::vec::Vec;
use core::ops::Range;

/// The verdict on each row of a row group, as runs. Rows after the last run never match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RowSelection {
    /// Where each run ends. Neighbours have different verdicts.
    runs: Vec<(usize, Verdict)>,
}

impl RowSelection {
    pub fn of(rows: Range<usize>, verdict: Verdict) -> Self {
        let mut selection = Self::default();
        selection.push(rows.start, Verdict::Never);
        selection.push(rows.end, verdict);
        selection
    }

    /// Adds the rows up to `end`.
    pub fn push(&mut self, end: usize, verdict: Verdict) {
        match self.runs.last_mut() {
            Some(last) if last.1 == verdict => last.0 = end,
            last if last.as_ref().map_or(0, |last| last.0) == end => {}
            _ => self.runs.push((end, verdict)),
        }
    }

    /// The selection of an expression over `rows` rows, from that of each of its tests.
    pub fn of_expression(
        expression: &Expression,
        rows: usize,
        of_test: &dyn Fn(usize) -> Self,
    ) -> Self {
        let (operands, neutral, combine): (_, _, fn(_, _) -> _) = match expression {
            Expression::Test(test) => return of_test(*test),
            Expression::Any(any) if any.is_negated => return Self::of(0..rows, Verdict::Maybe),
            Expression::Any(any) => {
                // Even where all elements match, a list can be empty.
                let elements = Self::of_expression(&any.element, rows, of_test);
                return elements.combine(&Self::of(0..rows, Verdict::Maybe), Verdict::min);
            }
            Expression::And(operands) => (operands, Verdict::Always, Verdict::min),
            Expression::Or(operands) => (operands, Verdict::Never, Verdict::max),
        };
        operands.iter().fold(Self::of(0..rows, neutral), |sum, operand| {
            sum.combine(&Self::of_expression(operand, rows, of_test), combine)
        })
    }

    pub fn combine(&self, other: &Self, combine: fn(Verdict, Verdict) -> Verdict) -> Self {
        let mut combined = Self::default();
        let (mut left, mut right) = (self.runs.as_slice(), other.runs.as_slice());
        while !(left.is_empty() && right.is_empty()) {
            let [(left_end, left_verdict), (right_end, right_verdict)] =
                [left, right].map(|runs| *runs.first().unwrap_or(&(usize::MAX, Verdict::Never)));
            let end = left_end.min(right_end);
            combined.push(end, combine(left_verdict, right_verdict));
            left = &left[usize::from(left_end == end)..];
            right = &right[usize::from(right_end == end)..];
        }
        combined
    }

    /// The runs that may match, from `row` on.
    pub fn runs_from(&self, mut row: usize) -> impl Iterator<Item = (Range<usize>, Verdict)> {
        let first = self.runs.partition_point(|run| run.0 <= row);
        let runs = self.runs[first..].iter();
        runs.map(move |&(end, verdict)| (core::mem::replace(&mut row, end)..end, verdict))
            .filter(|run| run.1 != Verdict::Never)
    }

    /// A bit for each row from `start`, which has this verdict, on. It ends after `max_len`
    /// rows, or before a row that may match and has another verdict.
    pub fn window(&self, start: usize, verdict: Verdict, max_len: usize) -> Result<Bitmap> {
        let mut mask = Bitmap::default();
        let end = start.saturating_add(max_len);
        for (rows, _) in
            self.runs_from(start).take_while(|run| run.1 == verdict && run.0.start < end)
        {
            mask.push_run(false, rows.start - start - mask.len())?;
            mask.push_run(true, rows.end.min(end) - rows.start)?;
        }
        Ok(mask)
    }

    /// Of the rows that may match, those whose rank among them is in `ranks`.
    pub fn keep(&self, ranks: Range<usize>) -> Self {
        let (mut kept, mut rank) = (Self::default(), 0);
        for (rows, verdict) in self.runs_from(0) {
            let row_of = |wanted: usize| rows.start + wanted.saturating_sub(rank).min(rows.len());
            kept.push(row_of(ranks.start), Verdict::Never);
            kept.push(row_of(ranks.end), verdict);
            rank += rows.len();
        }
        kept
    }

    /// How many rows may match.
    pub fn count(&self) -> usize {
        self.runs_from(0).map(|run| run.0.len()).sum()
    }
}
