//! Notices of the bytes that a scan will need. They only save time: a need may come without one.

use super::selector::Span;
use crate::column::Selection;
use crate::plan::{ByteRange, ByteRanges, Query, RowGroupPlan};
use alloc::vec::Vec;
use core::ops::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Statistics,
    Lookup,
    Filter,
    Decode,
}

/// Who reads some bytes. A stage's `sequence` never falls, and at one sequence a column reads
/// forwards. That tells when hinted bytes can be let go of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Consumer {
    pub stage: Stage,
    /// The row group, or the number of a look-up.
    pub sequence: usize,
    pub column: usize,
}

pub struct Hints {
    is_enabled: bool,
    /// Of the chunks that have had hints, as one bit for each id.
    pub codecs: u32,
    list: Vec<(Consumer, ByteRange)>,
    /// The row group of the last span, and where each output column's hints end in it.
    row_group: usize,
    ends: Vec<u64>,
}

impl Hints {
    pub fn new(is_enabled: bool) -> Self {
        Self { is_enabled, codecs: 0, list: Vec::new(), row_group: 0, ends: Vec::new() }
    }

    pub fn take(&mut self) -> Vec<(Consumer, ByteRange)> {
        core::mem::take(&mut self.list)
    }

    pub fn add_lookup(&mut self, sequence: usize, bytes: Range<u64>) {
        if self.is_enabled {
            let consumer = Consumer { stage: Stage::Lookup, sequence, column: 0 };
            self.list.push((consumer, ByteRange { bytes, rows: 0..0 }));
        }
    }

    /// Here and below, a chunk that cannot be planned is left for its reader to report.
    pub fn add_tested_columns(&mut self, query: &Query, plan: &RowGroupPlan) {
        for column in if self.is_enabled { query.tested_columns(plan) } else { Vec::new() } {
            if let Ok(ranges) = query.byte_ranges(plan, column) {
                self.add(
                    query,
                    Consumer { stage: Stage::Filter, sequence: plan.index, column },
                    ranges,
                );
            }
        }
    }

    pub fn add_output_columns(&mut self, query: &Query, span: &Span) {
        let (plan, selection): (_, &Selection) = (&span.row_group, &span.selection);
        if !self.is_enabled {
            return;
        }
        if core::mem::replace(&mut self.row_group, plan.index) != plan.index {
            self.ends.clear();
        }
        self.ends.resize(query.outputs.len(), 0);
        for (place, &column) in query.outputs.iter().enumerate() {
            let is_cached = span.caches.iter().any(|cache| cache.0 == column);
            if let (Ok(chunk), false) = (plan.chunk(&query.file, column), is_cached) {
                let mut ranges = ByteRanges::after(self.ends[place]);
                ranges.add_rows(&chunk, selection);
                self.ends[place] = ranges.end;
                self.add(
                    query,
                    Consumer { stage: Stage::Decode, sequence: plan.index, column },
                    ranges,
                );
            }
        }
    }

    fn add(&mut self, query: &Query, consumer: Consumer, ranges: ByteRanges) {
        if let Ok(chunk) = query.file.footer.chunk(consumer.sequence, consumer.column) {
            self.codecs |= 1 << chunk.codec.0.min(31);
        }
        self.list.extend(ranges.list.into_iter().map(|range| (consumer, range)));
    }
}
