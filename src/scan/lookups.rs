//! Prunes one row group: by its statistics, and then by the Bloom filters, dictionaries and page
//! indexes that are worth fetching. Whatever is damaged or unknown only costs the pruning.

use crate::buffer::Buffer;
use crate::column::ChunkCursor;
use crate::encryption::locate_bloom_filter;
use crate::filter::{Bounds, ChunkStatistics, IndexFault, MAX_POINTS, Predicate, Test, Verdict};
use crate::format::{BloomFilter, Extent};
use crate::geometry;
use crate::page::{PageContext, Stop};
use crate::plan::{
    Query, RowGroupPlan, RowSelection, locate, locate_offset_index, plan_chunk, read_offset_index,
};
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::ops::Range;

/// More than a Bloom filter's header, and less than that with one block.
const BLOOM_HEADER_BYTES: u64 = 40;
/// Up to this size, fetching a filter whole costs less than a second round trip for its blocks.
const SMALL_BLOOM_BYTES: u64 = 64 * 1024;

/// `slot` is one of the filter's columns, and `column` one of the schema's leaves.
#[derive(Clone, Copy)]
pub enum LookupKind {
    BloomFilter {
        slot: usize,
    },
    BloomBlock {
        test: usize,
        hash: u64,
        is_last: bool,
    },
    Dictionary {
        slot: usize,
    },
    OffsetIndex {
        column: usize,
    },
    ColumnIndex {
        slot: usize,
    },
    /// That of the first output, which is kept for the plan's user.
    OutputColumnIndex,
}

#[derive(Clone)]
pub struct Lookup {
    pub kind: LookupKind,
    pub bytes: Range<u64>,
}

pub struct RowGroupPruning {
    plan: RowGroupPlan,
    /// Of each test, over the whole row group and, where there is a column index, page by page.
    verdicts: Vec<Verdict>,
    page_verdicts: Vec<Option<RowSelection>>,
    /// The test whose Bloom filter has been found to hold one of its values.
    bloom_hit: Option<usize>,
}

impl RowGroupPruning {
    /// Only the selected rows are wanted.
    pub fn new(query: &Query, index: usize, selection: RowSelection) -> Self {
        let verdicts = alloc::vec![Verdict::Maybe; query.filter.tests.len()];
        let plan = RowGroupPlan {
            index,
            selection,
            residual: query.filter.root.residual(&verdicts),
            offset_indexes: Vec::new(),
            column_index: None,
            pruned_by: None,
        };
        Self { plan, verdicts, page_verdicts: Vec::new(), bloom_hit: None }
    }

    pub fn prune(&mut self, reason: &'static str) {
        self.plan.pruned_by.get_or_insert(reason);
    }

    pub fn row_group(&self) -> usize {
        self.plan.index
    }

    pub fn is_pruned(&self) -> bool {
        self.plan.pruned_by.is_some()
    }

    pub fn verdict(&self) -> Verdict {
        self.plan.residual.verdict()
    }

    fn statistics<'a>(&self, query: &'a Query, column: usize) -> Option<ChunkStatistics<'a>> {
        query.file.statistics(self.plan.index, column)
    }

    pub fn apply_statistics(&mut self, query: &Query) {
        let bounds_of = |column: usize| self.statistics(query, column).map(|it| it.bounds());
        let bounds: Vec<_> = query.filter.columns.iter().map(|it| bounds_of(it.index)).collect();
        for (verdict, test) in self.verdicts.iter_mut().zip(&query.filter.tests) {
            *verdict = bounds[test.slot].as_ref().map_or(Verdict::Maybe, |it| test.judge(it));
        }
        self.update_residual(query, "statistics");
    }

    fn update_residual(&mut self, query: &Query, reason: &'static str) {
        self.plan.residual = query.filter.root.residual(&self.verdicts);
        if self.verdict() == Verdict::Never {
            self.prune(reason);
        }
    }

    /// The tests of one column on which the outcome still depends.
    fn open_tests<'a>(&self, query: &'a Query, slot: usize) -> Vec<(usize, &'a Test)> {
        let tests = self.plan.residual.tests().into_iter().map(|it| (it, &query.filter.tests[it]));
        tests.filter(|(_, test)| test.slot == slot && test.is_on_leaf).collect()
    }

    /// For a row group of which only some rows will be read.
    pub fn list_lookups(&self, query: &Query) -> Vec<Lookup> {
        let file = &query.file;
        let slots = query.filter.slots_of(&self.plan.residual);
        let mut lookups: Vec<Lookup> =
            slots.iter().filter_map(|&slot| self.point_lookup(query, slot)).collect();

        let tested = query.tested_columns(&self.plan);
        let locate_offset_index = |column| locate_offset_index(file, self.plan.index, column);
        for column in 0..file.schema.leaves.len() {
            if query.is_output(column) || tested.contains(&column) {
                let kind = LookupKind::OffsetIndex { column };
                lookups.extend(locate_offset_index(column).map(|bytes| Lookup { kind, bytes }));
            }
        }
        let mut add_column_index = |column: usize, kind| {
            let extent = locate_offset_index(column)
                .and_then(|_| self.statistics(query, column)?.column_index());
            lookups
                .extend(extent.and_then(|it| locate(file, it)).map(|bytes| Lookup { kind, bytes }));
        };
        for (slot, &column) in slots.into_iter().zip(&tested) {
            if self.open_tests(query, slot).iter().any(|(_, test)| test.predicate.can_be_judged()) {
                add_column_index(column, LookupKind::ColumnIndex { slot });
            }
        }
        if query.wants_column_index {
            add_column_index(query.outputs[0], LookupKind::OutputColumnIndex);
        }
        lookups
    }

    /// The open tests of a column that look for a few values which the chunk may well lack.
    fn point_tests<'a>(&self, query: &'a Query, slot: usize) -> Vec<(usize, &'a Test)> {
        let column = &query.filter.columns[slot];
        let statistics = self.statistics(query, column.index);
        let bounds = statistics.as_ref().map_or(Bounds::UNKNOWN, ChunkStatistics::bounds);
        let mut tests = self.open_tests(query, slot);
        tests.retain(|(_, test)| match (&test.predicate, &test.points) {
            // A bound is nearly always a value, so if one matches there is nothing to find out.
            (Predicate::Intervals(set), Some(_)) if column.point_count <= MAX_POINTS => {
                ![bounds.min, bounds.max].into_iter().flatten().any(|bound| set.contains(bound))
            }
            _ => false,
        });
        tests
    }

    fn point_lookup(&self, query: &Query, slot: usize) -> Option<Lookup> {
        self.point_tests(query, slot).first()?;
        let statistics = self.statistics(query, query.filter.columns[slot].index)?;
        if let Some(extent) = statistics.bloom_filter() {
            let is_small = (1..=SMALL_BLOOM_BYTES).contains(&extent.length);
            let length = if is_small { extent.length } else { BLOOM_HEADER_BYTES };
            let extent = match statistics.chunk.is_encrypted() {
                true => locate_bloom_filter(extent, query.file.data_end),
                false => Extent { length, ..extent },
            };
            let bytes = locate(&query.file, extent)?;
            return Some(Lookup { kind: LookupKind::BloomFilter { slot }, bytes });
        }
        let chunk = &statistics.chunk;
        let dictionary = Extent { offset: chunk.start(), length: chunk.dictionary_size() };
        let bytes = locate(&query.file, dictionary).filter(|_| statistics.is_all_dictionary())?;
        // If it is most of the chunk, the round trip to it costs more than the rest could.
        let pays = dictionary.length <= chunk.compressed_size / 2;
        pays.then_some(Lookup { kind: LookupKind::Dictionary { slot }, bytes })
    }

    /// Runs a look-up on its bytes, and returns those that follow from it.
    pub fn run(&mut self, query: &Query, lookup: &Lookup, bytes: &[u8]) -> Option<Vec<Lookup>> {
        match lookup.kind {
            LookupKind::BloomFilter { slot } => {
                return self.open_bloom_filter(query, slot, &lookup.bytes, bytes);
            }
            LookupKind::BloomBlock { test, hash, is_last } => {
                if BloomFilter::may_contain(bytes, hash) {
                    self.bloom_hit = Some(test);
                } else if is_last && self.bloom_hit != Some(test) {
                    self.verdicts[test] = Verdict::Never;
                    self.update_residual(query, "bloomFilter");
                }
            }
            LookupKind::OffsetIndex { column } => {
                let index = read_offset_index(&query.file, self.plan.index, column, bytes)?;
                self.plan.offset_indexes.push((column, Rc::new(index)));
            }
            LookupKind::ColumnIndex { slot } => self.apply_column_index(query, slot, bytes)?,
            LookupKind::OutputColumnIndex => self.plan.column_index = Some(bytes.into()),
            LookupKind::Dictionary { .. } => {}
        }
        None
    }

    /// Probes the blocks that came with the header, and returns look-ups for the others.
    fn open_bloom_filter(
        &mut self,
        query: &Query,
        slot: usize,
        range: &Range<u64>,
        bytes: &[u8],
    ) -> Option<Vec<Lookup>> {
        let filter = BloomFilter::parse(bytes, range.start).ok()?;
        query.file.data_end.is_none_or(|end| filter.end() <= end).then_some(())?;
        let mut probes = Vec::new();
        for (test, Test { points, .. }) in self.point_tests(query, slot) {
            let points = points.as_ref()?;
            for (index, point) in points.iter().enumerate() {
                let (hash, is_last) = (BloomFilter::hash(point), index + 1 == points.len());
                let kind = LookupKind::BloomBlock { test, hash, is_last };
                let probe = Lookup { kind, bytes: filter.block_of(hash) };
                if filter.end() <= range.end {
                    let start = (probe.bytes.start - range.start) as usize;
                    self.run(query, &probe, &bytes[start..]);
                } else {
                    probes.push(probe);
                }
            }
        }
        Some(probes)
    }

    fn apply_column_index(&mut self, query: &Query, slot: usize, bytes: &[u8]) -> Option<()> {
        let column = query.filter.columns[slot].index;
        let index = self.plan.offset_index(column)?.clone();
        let page_rows = &mut (0..index.page_count()).map(|page| index.rows(page).len());
        match self.statistics(query, column)?.page_bounds(bytes, page_rows) {
            Ok(pages) => {
                self.page_verdicts.resize(self.verdicts.len(), None);
                for (number, test) in self.open_tests(query, slot) {
                    let selection = self.page_verdicts[number].insert(RowSelection::default());
                    for (page, bounds) in pages.iter().enumerate() {
                        let verdict = test.judge(bounds);
                        if verdict != Verdict::Maybe {
                            index.mark_pruned();
                        }
                        selection.push(index.rows(page).end, verdict);
                    }
                }
            }
            Err(IndexFault::Unusable) => {}
            Err(IndexFault::ContradictsChunk) => {
                let verdicts = query.filter.tests.iter().zip(&mut self.verdicts);
                for (_, verdict) in verdicts.filter(|(test, _)| test.slot == slot) {
                    *verdict = Verdict::Maybe;
                }
                self.update_residual(query, "statistics");
            }
        }
        Some(())
    }

    /// A cursor that can load the dictionary of a [`LookupKind::Dictionary`].
    pub fn open_chunk(&self, query: &Query, slot: usize) -> Option<ChunkCursor> {
        let column = query.filter.columns[slot].index;
        let mut cursor = ChunkCursor::new(query.file.schema.leaves[column].clone(), None);
        cursor.start(plan_chunk(&query.file, self.plan.index, column).ok()?).ok()?;
        Some(cursor)
    }

    /// Stops only for a need.
    pub fn search_dictionary(
        &mut self,
        query: &Query,
        slot: usize,
        cursor: &mut ChunkCursor,
        bytes: Range<u64>,
        context: &mut PageContext,
    ) -> Result<(), Stop> {
        match cursor.seek_dictionary(bytes, context) {
            Err(Stop::Need) => return Err(Stop::Need),
            Ok(()) if cursor.has_dictionary => {}
            _ => return Ok(()),
        }
        let entries = cursor.dictionary.entries();
        let (mut matches, mut scratch) = (Buffer::default(), Buffer::default());
        let Ok(matches) = matches.grow(entries.len()) else { return Ok(()) };
        for (number, test) in self.point_tests(query, slot) {
            if test.predicate.test(entries, matches, &mut scratch).is_ok() && !matches.contains(&1)
            {
                self.verdicts[number] = Verdict::Never;
            }
        }
        self.update_residual(query, "dictionary");
        Ok(())
    }

    pub fn finish(mut self, query: &Query) -> RowGroupPlan {
        let rows = query.file.footer.row_groups[self.plan.index].rows;
        let of_test = |test: usize| match self.page_verdicts.get(test) {
            Some(Some(pages)) => pages.clone(),
            _ => RowSelection::of(0..rows, Verdict::Maybe),
        };
        let matches = RowSelection::of_expression(&self.plan.residual, rows, &of_test);
        self.plan.selection = self.plan.selection.combine(&matches, Verdict::min);
        if self.plan.selection.count() == 0 {
            self.prune("pageIndex");
        }
        for (verdict, test) in self.verdicts.iter_mut().zip(&query.filter.tests) {
            if geometry::IS_BUILT && test.only_prunes {
                *verdict = Verdict::Always;
            }
        }
        self.plan.residual = self.plan.residual.residual(&self.verdicts);
        self.plan
    }
}
