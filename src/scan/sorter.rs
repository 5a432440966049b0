//! Finds the order of the output, by passes that read only the filter's columns and the sort keys.
//! A `take` that is filtered and out of order comes this way too, with no keys.

use super::batcher::Batcher;
use super::evaluator::EntryCache;
use super::failure::Halt;
use super::pass::Pass;
use super::planner::Planner;
use super::{Failure, ScanOptions};
use crate::buffer::Buffer;
use crate::column::{Content, Context, DictionaryMode};
use crate::error::{Result, fault, over_limit};
use crate::filter::{Domain, Filter};
use crate::order::{Candidates, KeyBatch, Keys, Permutation, Round};
use crate::plan::{Dictionaries, File, Projection, Query, RowGroups, Slice};
use crate::schema::{Field, Kind};
use crate::task::Task;
use alloc::rc::Rc;
use alloc::vec::Vec;

const BATCH_ROWS: usize = 32 * 1024;
/// A top-k drops its worse rows when it holds twice as many as it wants, and this many more.
const SPARE_ROWS: usize = 1024;

pub enum Progress {
    /// Go on with this pass in place of the last.
    Pass(alloc::boxed::Box<Pass>),
    Done(Permutation),
}

/// What goes back and forth between the sorter and its tasks.
struct State {
    keys: Keys,
    /// For a top-k that prunes.
    candidates: Option<Candidates>,
}

enum Phase {
    /// A task drops the worse rows, and at the end of a pass chooses the next round.
    Choosing(Task<'static, (State, Option<Round>)>),
    ReadingIndexes(State),
    ReadingKeys(State),
    Finishing(Task<'static, Permutation>),
    /// Only between two others.
    Changing,
}

pub struct Sorter {
    file: Rc<File>,
    filter: Rc<Filter>,
    options: Rc<ScanOptions>,
    take: Option<Permutation>,
    /// The keys as fields to read, and the leaf of each key.
    fields: Vec<Field>,
    columns: Vec<usize>,
    /// For a top-k, how many rows it takes to fill the slice.
    best_count: Option<usize>,
    had_false_index: bool,
    prefixes: Vec<EntryCache>,
    phase: Phase,
}

impl Sorter {
    pub fn new(
        file: Rc<File>,
        filter: Rc<Filter>,
        options: Rc<ScanOptions>,
        take: Option<Permutation>,
    ) -> Result<Self> {
        let columns = key_columns(&file, &options)?;
        let ids: Vec<usize> = options.order_by.iter().map(|key| key.field).collect();
        let projection = Projection {
            columns: Some(ids.clone()),
            dictionaries: Dictionaries::Only(ids),
            // Keys are compared as bytes, and never checked as text.
            replace_invalid_utf8: true,
            ..Projection::default()
        };
        let domains = columns.iter().map(|&column| Domain::of(&file.schema.leaves[column]));
        let keys: Vec<_> = options.order_by.iter().copied().zip(domains).collect();
        let is_in_file_order = take.as_ref().is_none_or(|take| take.positions.is_none());
        let wanted = options.slice.offset.saturating_add(options.slice.limit);
        let best_count = (wanted < file.rows() && is_in_file_order).then_some(wanted as usize);
        let mut candidates = None;
        if best_count.is_some() && options.pruning && take.is_none() {
            let row_groups = options.row_groups_of(&file);
            candidates =
                Some(Candidates::new(file.clone(), keys[0].0, columns[0], &row_groups, wanted)?);
        }
        let state = State { keys: Keys::new(&keys), candidates };
        Ok(Self {
            fields: projection.apply(&file)?,
            had_false_index: file.known_pages.has_false_offset_index.get(),
            prefixes: Vec::new(),
            phase: Phase::Choosing(Task::new(choose(state, None, true))),
            file,
            filter,
            options,
            take,
            columns,
            best_count,
        })
    }

    /// Does a little work, and pauses unless a pass or the sort has ended.
    pub fn advance(
        &mut self,
        pass: Option<&mut Pass>,
        context: &mut Context,
    ) -> Result<Progress, Halt> {
        match (&mut self.phase, pass) {
            (Phase::Choosing(task), pass) => {
                let (state, round) = task.poll().ok_or(Halt::Pause)??;
                return self.start_round(state, round, pass.is_some());
            }
            (Phase::Finishing(task), _) => {
                return Ok(Progress::Done(task.poll().ok_or(Halt::Pause)??));
            }
            (Phase::ReadingIndexes(State { candidates: Some(candidates), .. }), Some(pass)) => {
                match pass.planner.next_row_group(context)? {
                    Some(plan) => candidates.add_pages(&plan)?,
                    None => self.choose(true),
                }
            }
            (Phase::ReadingKeys(_), Some(pass)) => match pass.next_batch(context)? {
                Some(rows) => self.add_batch(pass, rows, &mut context.scratch)?,
                None => self.choose(true),
            },
            _ => {}
        }
        Err(Halt::Pause)
    }

    fn choose(&mut self, is_pass_over: bool) {
        if let Phase::ReadingIndexes(state) | Phase::ReadingKeys(state) =
            core::mem::replace(&mut self.phase, Phase::Changing)
        {
            self.phase = Phase::Choosing(Task::new(choose(state, self.best_count, is_pass_over)));
        }
    }

    fn start_round(
        &mut self,
        state: State,
        round: Option<Round>,
        has_begun: bool,
    ) -> Result<Progress, Halt> {
        let file = &self.file;
        let has_pages = state.candidates.as_ref().is_some_and(|it| it.has_pages);
        if has_pages && file.known_pages.has_false_offset_index.get() != self.had_false_index {
            return Err(crate::column::FALSE_OFFSET_INDEX.into());
        }
        let row_groups = match (round, &self.take) {
            (None, _) => {
                self.phase = Phase::ReadingKeys(state);
                return Err(Halt::Pause);
            }
            (Some(Round::Indexes(row_groups)), _) => {
                let mut query =
                    Query::new(file.clone(), Rc::new(Filter::none()), [self.columns[0]].into());
                query.wants_column_index = true;
                let planner = Planner::pruning(
                    query,
                    RowGroups::whole(row_groups),
                    Slice::ALL,
                    &self.options,
                );
                self.phase = Phase::ReadingIndexes(state);
                return Ok(Progress::Pass(Pass::new(planner, self.batcher(&[])).into()));
            }
            (Some(Round::Rows(ranges)), _) => RowGroups::of_ranges(file, &mut ranges.into_iter())?,
            (Some(Round::Done), _) if has_begun || state.candidates.is_some() => {
                let task = state.keys.finish(self.take.take(), self.options.slice);
                self.phase = Phase::Finishing(Task::new(task));
                return Err(Halt::Pause);
            }
            // Without candidates there is one pass, over all the rows.
            (_, Some(take)) => RowGroups::of_rows(file, &take.rows)?,
            (_, None) => RowGroups::whole(self.options.row_groups_of(file)),
        };
        let batcher = self.batcher(&self.fields);
        let query = Query::new(file.clone(), self.filter.clone(), batcher.leaves());
        let planner = Planner::new(query, row_groups, Slice::ALL, &self.options);
        self.prefixes = self.columns.iter().map(|_| EntryCache::default()).collect();
        self.phase = Phase::ReadingKeys(state);
        Ok(Progress::Pass(Pass::new(planner, batcher).into()))
    }

    fn batcher(&self, fields: &[Field]) -> Batcher {
        Batcher::new(&self.file, fields, BATCH_ROWS, DictionaryMode::Replace)
    }

    fn add_batch(
        &mut self,
        pass: &mut Pass,
        rows: usize,
        numbers: &mut Buffer,
    ) -> Result<(), Failure> {
        let Phase::ReadingKeys(State { keys, .. }) = &mut self.phase else { return Ok(()) };
        pass.number_rows(rows, numbers)?;
        let row_group = pass.row_group();
        let columns = &mut pass.batcher.columns;
        columns.iter_mut().try_for_each(|column| column.cut_batch(rows))?;

        let mut spread = Vec::new();
        for (&leaf, cache) in self.columns.iter().zip(&mut self.prefixes) {
            let Some(column) = columns.iter().find(|column| column.index == leaf) else { continue };
            let (reader, domain) = (&column.reader, Domain::of(&column.reader.chunk.leaf));
            let Content::Indexed(indexed) = &reader.decoded.content else { continue };
            let mut prefixes = cache.map(reader, size_of::<i64>(), &mut |values, out| {
                domain.prefixes(values, 0, bytemuck::cast_slice_mut(out));
                Ok(())
            })?;
            let mut indices = crate::buffer::Values::new(indexed.indices.layout());
            indices.extend(&indexed.indices, 0)?;
            if let Some(validity) = reader.decoded.layers.leaf().bits() {
                prefixes.spread(validity)?;
                indices.spread(validity)?;
            }
            spread.push((reader, indexed, prefixes, indices));
        }
        let batches = spread.iter().map(|(reader, indexed, prefixes, indices)| KeyBatch {
            validity: reader.decoded.layers.leaf(),
            prefixes: prefixes.data().typed(),
            indices: indices.data().typed(),
            entries: indexed.entries(&reader.chunk.dictionary),
            dictionary: row_group
                .filter(|_| !indexed.has_own_entries() && !indexed.indices.is_empty()),
        });
        keys.push(&batches.collect::<Vec<_>>(), numbers.typed())?;
        drop(spread);
        columns.iter_mut().for_each(|column| column.drop_batch());

        let (bytes, limit) = (keys.byte_size(), self.file.limits.output_bytes);
        if self.best_count.is_some_and(|count| keys.count() / 2 >= count.saturating_add(SPARE_ROWS))
        {
            self.choose(false);
        } else if bytes > limit {
            return Err(over_limit!(
                bytes,
                limit,
                "Sorting takes {} bytes or more, and the limit is {}. Give a limit or a filter, or raise limits.outputBytes."
            )
            .into());
        }
        Ok(())
    }
}

async fn choose(
    mut state: State,
    best_count: Option<usize>,
    is_pass_over: bool,
) -> Result<(State, Option<Round>)> {
    if let Some(count) = best_count.filter(|&count| state.keys.count() >= count) {
        state.keys = state.keys.keep_best(count).await?;
    }
    let round = match &mut state.candidates {
        _ if !is_pass_over => None,
        Some(candidates) => Some(candidates.next_round(&state.keys).await?),
        None => Some(Round::Done),
    };
    Ok((state, round))
}

/// The leaf of each sort key.
pub fn key_columns(file: &File, options: &ScanOptions) -> Result<Vec<usize>> {
    let column = |key: &crate::order::SortKey| {
        let path = file.schema.path_to_leaf(key.field);
        let is_flat = path.iter().all(|field| !field.kind.is_repeated());
        match path.last() {
            Some(&&Field { id, kind: Kind::Leaf { column, ref data_type, .. }, .. })
                if id == key.field && is_flat && *data_type != crate::schema::DataType::Null =>
            {
                Ok(column)
            }
            _ => Err(fault!(InvalidOption, "orderBy names a column that has no order.")),
        }
    };
    options.order_by.iter().map(column).collect()
}
