//! The third stage: from the row groups that pruning leaves to spans of the rows to output.
//!
//! Rows that pruning could not decide go through the row filter, a window at a time. The slice is
//! then applied to the matches, and they are gathered until a span is full or its row group ends.

use super::Failure;
use super::failure::Halt;
use super::row_filter::RowFilter;
use crate::buffer::Bitmap;
use crate::column::{CachedRows, Context, Selection};
use crate::error::Result;
use crate::filter::Verdict;
use crate::plan::{Query, RowGroupPlan, Slice};
use alloc::collections::VecDeque;
use alloc::rc::Rc;
use alloc::vec::Vec;

/// A span with a mask ends once it covers this many rows, or has cached this many bytes.
const SPAN_ROWS: usize = 1 << 20;
const SPAN_BYTES: usize = 4 << 20;

/// Some wanted rows of one row group. No batch crosses a span's end.
pub struct Span {
    pub row_group: Rc<RowGroupPlan>,
    pub selection: Selection,
    /// The wanted rows of the output columns that the filter has decoded already, with their leaves.
    pub caches: Vec<(usize, CachedRows)>,
}

impl Span {
    pub fn byte_size(&self) -> usize {
        let mask = self.selection.mask.as_ref().map_or(0, |mask| mask.bytes().len());
        size_of::<Self>() + mask + cached_bytes(&self.caches)
    }
}

fn cached_bytes(caches: &[(usize, CachedRows)]) -> usize {
    caches.iter().map(|(_, rows)| rows.byte_size()).sum()
}

pub struct Selector {
    pub row_groups: VecDeque<Rc<RowGroupPlan>>,
    pub filter: RowFilter,
    slice: Slice,
    /// The first row of the first row group that no window has had, once that has been started.
    next_row: Option<usize>,
    /// The span being gathered.
    first_row: usize,
    mask: Bitmap,
    caches: Vec<(usize, CachedRows)>,
}

impl Selector {
    pub fn new(query: &Query, slice: Slice) -> Self {
        Self {
            row_groups: VecDeque::new(),
            filter: RowFilter::new(query),
            slice,
            next_row: None,
            first_row: 0,
            mask: Bitmap::default(),
            caches: Vec::new(),
        }
    }

    pub fn has_reached_limit(&self) -> bool {
        self.slice.limit == 0
    }

    /// Goes on with the first row group by at most one window, and returns a span if that ends one.
    #[inline(never)]
    pub fn advance(&mut self, query: &Query, context: &mut Context) -> Result<Option<Span>, Halt> {
        let plan = self.row_groups[0].clone();
        let place = |failure: Failure| failure.in_row_group(Some(plan.index));
        let selection = self.select(query, &plan, context).map_err(|halt| match halt {
            Halt::Failed(failure) => Halt::Failed(place(failure)),
            halt => halt,
        })?;
        let is_last = self.is_at_end(&plan);
        if is_last {
            self.row_groups.pop_front();
            self.next_row = None;
        }
        let is_full = self.mask.len() >= SPAN_ROWS || cached_bytes(&self.caches) >= SPAN_BYTES;
        let selection = selection.or_else(|| {
            let take_mask =
                || Selection::from_mask(self.first_row, core::mem::take(&mut self.mask));
            (is_last || is_full || self.slice.limit == 0).then(take_mask)
        });
        let Some(selection) = selection.filter(|it| !it.rows.is_empty()) else { return Ok(None) };
        Ok(Some(Span { row_group: plan, selection, caches: core::mem::take(&mut self.caches) }))
    }

    fn is_at_end(&self, plan: &RowGroupPlan) -> bool {
        let next_row = self.next_row.unwrap_or(0);
        !self.filter.has_window() && plan.selection.runs_from(next_row).next().is_none()
    }

    /// Adds to the span being gathered, or returns the rows of a span that ends here.
    fn select(
        &mut self,
        query: &Query,
        plan: &RowGroupPlan,
        context: &mut Context,
    ) -> Result<Option<Selection>, Halt> {
        if self.next_row.is_none() {
            self.filter.start_row_group(query, plan)?;
        }
        if !self.filter.has_window() {
            let mut runs = plan.selection.runs_from(self.next_row.unwrap_or(0));
            let Some((rows, verdict)) = runs.next() else { return Ok(None) };
            let is_known = verdict == Verdict::Always && !self.filter.has_output_columns();
            if !self.mask.is_empty() && rows.start - self.first_row > SPAN_ROWS {
                let mask = core::mem::take(&mut self.mask);
                return Ok(Some(Selection::from_mask(self.first_row, mask)));
            }
            // Rows that all match need no mask, unless they share their span with others.
            if is_known && self.mask.is_empty() && (rows.len() > SPAN_ROWS || runs.next().is_none())
            {
                self.next_row = Some(rows.end);
                let kept = self.slice.advance(rows.len());
                return Ok(Some(Selection::all(rows.start + kept.start..rows.start + kept.end)));
            }
            let mut window =
                plan.selection.window(rows.start, verdict, self.filter.window_rows())?;
            self.next_row = Some(rows.start + window.len());
            if is_known {
                return Ok(self.add(rows.start, &mut window).map(|()| None)?);
            }
            self.filter.start_window(rows.start, window, verdict);
        }
        let (first_row, mut matches) = self.filter.evaluate(query, context)?;
        self.add(first_row, &mut matches)?;
        self.filter.finish_part(query, matches, &mut self.caches)?;
        Ok(None)
    }

    /// Applies the slice to some matches, and adds what is left of them to the span.
    fn add(&mut self, first_row: usize, wanted: &mut Bitmap) -> Result<()> {
        wanted.keep_ones(self.slice.advance(wanted.count_ones()))?;
        if wanted.count_ones() == 0 {
            return Ok(());
        }
        if self.mask.is_empty() {
            self.first_row = first_row;
        }
        self.mask.push_run(false, first_row - self.first_row - self.mask.len())?;
        self.mask.push_range(wanted, 0..wanted.len())
    }
}
