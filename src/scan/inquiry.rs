//! The look-ups that can prune one row group further than its statistics, and when each pays.
//! Whatever is damaged or unknown here is passed over: it only costs the pruning.

use crate::buffer::Buffer;
use crate::column::ChunkCursor;
use crate::filter::{Domain, IndexFault, Matcher, Verdict};
use crate::format::{BloomFilter, ColumnChunk, Extent};
use crate::page::{PageContext, Stop};
use crate::plan::{
    Candidate, File, Matches, Query, locate, locate_offset_index, plan_chunk, read_offset_index,
};
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::ops::Range;

/// More than a Bloom filter's header, and less than that with one block.
const BLOOM_HEADER_BYTES: u64 = 40;
/// Up to this size, fetching a filter whole costs less than a second round trip for its blocks.
const SMALL_BLOOM_BYTES: u64 = 64 * 1024;

#[derive(Clone, Copy)]
pub enum Lookup {
    BloomHeader { test: usize },
    BloomBlock { test: usize, hash: u64, is_last: bool },
    Dictionary { test: usize },
    OffsetIndex { column: usize },
    ColumnIndex { test: usize },
}

pub type Task = (Lookup, Range<u64>);

pub struct Inquiry {
    candidate: Candidate,
    /// Those of the row group, less what `offset` and `limit` cut off.
    rows: Range<usize>,
    by_page: Vec<(usize, Matches)>,
    /// The test whose Bloom filter has been found to hold one of its values.
    bloom_hit: Option<usize>,
}

impl Inquiry {
    pub fn new(
        row_group: usize,
        rows: Range<usize>,
        verdicts: Vec<Verdict>,
        pruned_by: Option<&'static str>,
    ) -> Self {
        let candidate = Candidate {
            row_group,
            matches: Matches::default(),
            verdicts,
            maps: Vec::new(),
            pruned_by,
        };
        Self { candidate, rows, by_page: Vec::new(), bloom_hit: None }
    }

    pub fn is_pruned(&self) -> bool {
        self.candidate.pruned_by.is_some()
    }

    fn chunk<'a>(&self, file: &'a File, column: usize) -> Option<ColumnChunk<'a>> {
        file.footer.chunk(self.candidate.row_group, column).ok().filter(|chunk| !chunk.is_encrypted)
    }

    /// For a row group of which only some rows will be read. `outputs` are the output's leaves.
    pub fn list_tasks(&self, file: &File, query: &Query, outputs: &[usize]) -> Vec<Task> {
        let open = query.open_tests(&self.candidate.verdicts);
        let mut tasks: Vec<Task> =
            open.iter().filter_map(|&test| self.point_task(file, query, test)).collect();

        let mut is_mapped = alloc::vec![false; file.schema.leaves.len()];
        let filtered = open.iter().map(|&test| &query.tests[test].column);
        filtered.chain(outputs).for_each(|&column| is_mapped[column] = true);
        for (column, is_mapped) in is_mapped.iter_mut().enumerate().filter(|pair| *pair.1) {
            let bytes = locate_offset_index(file, self.candidate.row_group, column);
            *is_mapped = bytes.is_some();
            tasks.extend(bytes.map(|bytes| (Lookup::OffsetIndex { column }, bytes)));
        }
        for test in open {
            let statistics = query.tests[test].statistics(file, self.candidate.row_group);
            let statistics = statistics.filter(|_| is_mapped[query.tests[test].column]);
            let bytes = statistics.and_then(|it| locate(file, it.column_index()?));
            tasks.extend(bytes.map(|bytes| (Lookup::ColumnIndex { test }, bytes)));
        }
        tasks
    }

    fn point_task(&self, file: &File, query: &Query, index: usize) -> Option<Task> {
        let test = &query.tests[index];
        test.points.as_ref()?;
        let statistics = test.statistics(file, self.candidate.row_group)?;
        let (chunk, bounds) = (&statistics.chunk, statistics.bounds());
        // A bound is nearly always a value, so if one matches there is nothing to find out.
        if [bounds.min, bounds.max]
            .iter()
            .flatten()
            .any(|key| test.test.matches_rank(test.test.rank(key)))
        {
            return None;
        }
        if statistics.bloom_filter().is_some() {
            let is_small = (1..=SMALL_BLOOM_BYTES).contains(&chunk.bloom_filter.length);
            let length = if is_small { chunk.bloom_filter.length } else { BLOOM_HEADER_BYTES };
            return Some((
                Lookup::BloomHeader { test: index },
                locate(file, Extent { length, ..chunk.bloom_filter })?,
            ));
        }
        let dictionary = Extent { offset: chunk.start(), length: chunk.dictionary_size() };
        let bytes = locate(file, dictionary).filter(|_| statistics.is_all_dictionary())?;
        // If it is most of the chunk, the round trip to it costs more than the rest could.
        let pays = dictionary.length <= chunk.compressed_size / 2;
        pays.then_some((Lookup::Dictionary { test: index }, bytes))
    }

    /// Runs a look-up on its bytes, and returns those that follow from it.
    pub fn run(
        &mut self,
        (lookup, range): &Task,
        bytes: &[u8],
        file: &File,
        query: &Query,
    ) -> Option<Vec<Task>> {
        match *lookup {
            Lookup::BloomHeader { test } => {
                let filter = BloomFilter::parse(bytes, range.start).ok()?;
                let is_inside = file.data_end.is_none_or(|end| filter.end() <= end);
                let points = query.tests[test].points.as_ref().filter(|_| is_inside)?;
                let probe = |(index, point): (usize, &Vec<u8>)| {
                    let (hash, is_last) = (BloomFilter::hash(point), index + 1 == points.len());
                    (Lookup::BloomBlock { test, hash, is_last }, filter.block_of(hash))
                };
                return Some(points.iter().enumerate().map(probe).collect());
            }
            Lookup::BloomBlock { test, hash, is_last } => {
                if BloomFilter::may_contain(bytes, hash) {
                    self.bloom_hit = Some(test);
                } else if is_last && self.bloom_hit != Some(test) {
                    self.rule_out(test, query, "bloomFilter");
                }
            }
            Lookup::OffsetIndex { column } => {
                let map = read_offset_index(file, self.candidate.row_group, column, bytes)?;
                self.candidate.maps.push((column, Rc::new(map)));
            }
            Lookup::ColumnIndex { test } => {
                let bound = &query.tests[test];
                let map = self.candidate.map(bound.column)?;
                let page_rows = &mut (0..map.page_count()).map(|page| map.rows(page).len());
                let statistics = bound.statistics(file, self.candidate.row_group)?;
                match statistics.page_bounds(bytes, page_rows) {
                    Ok(pages) => {
                        self.by_page.push((test, Matches::of_pages(&bound.test, map, &pages)));
                    }
                    Err(IndexFault::Unusable) => {}
                    Err(IndexFault::ContradictsChunk) => {
                        let verdicts = query.tests.iter().zip(&mut self.candidate.verdicts);
                        for (_, verdict) in verdicts.filter(|it| it.0.column == bound.column) {
                            *verdict = Verdict::Maybe;
                        }
                    }
                }
            }
            Lookup::Dictionary { .. } => {}
        }
        None
    }

    /// A cursor that can load the dictionary for a [`Lookup::Dictionary`].
    pub fn open_chunk(&self, file: &File, column: usize) -> Option<ChunkCursor> {
        let mut cursor = ChunkCursor::new(file.schema.leaves[column].clone(), None);
        cursor.start(plan_chunk(file, self.candidate.row_group, column).ok()?).ok()?;
        Some(cursor)
    }

    /// Stops only for a need.
    pub fn search_dictionary(
        &mut self,
        test: usize,
        query: &Query,
        cursor: &mut ChunkCursor,
        bytes: Range<u64>,
        context: &mut PageContext,
    ) -> Result<(), Stop> {
        match cursor.seek_dictionary(bytes, context) {
            Err(Stop::Need) => return Err(Stop::Need),
            Ok(()) if cursor.has_dictionary => {
                let mut matches = Buffer::default();
                let matcher = Matcher::new(&query.tests[test].test, Domain::of(&cursor.leaf));
                if matcher.apply(cursor.dictionary.entries(), &mut matches).is_ok()
                    && !matches.contains(&1)
                {
                    self.rule_out(test, query, "dictionary");
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn rule_out(&mut self, test: usize, query: &Query, reason: &'static str) {
        self.candidate.verdicts[test] = Verdict::Never;
        if query.root.judge(&self.candidate.verdicts) == Verdict::Never {
            self.candidate.pruned_by = Some(reason);
        }
    }

    pub fn conclude(mut self, query: &Query) -> Candidate {
        if !self.is_pruned() {
            let of_test = |test: usize| match (
                self.candidate.verdicts[test],
                self.by_page.iter().find(|it| it.0 == test),
            ) {
                (Verdict::Maybe, Some((_, matches))) => matches.clone(),
                (verdict, _) => Matches::of(verdict, self.rows.clone()),
            };
            let matches = Matches::of_node(&query.root, &self.rows, &of_test);
            self.candidate.pruned_by = matches.possible.is_empty().then_some("pageIndex");
            self.candidate.matches = matches;
        }
        self.candidate
    }
}
