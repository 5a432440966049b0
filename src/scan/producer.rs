//! Chooses the passes that a scan's options call for, and makes batches of the last one.
//!
//! | Options | Passes |
//! |---|---|
//! | Neither `orderBy` nor `take`, or a `take` that rises | One, which streams |
//! | Any other `take` | One for its rows in file order, which are then reordered |
//! | `orderBy`, or such a `take` with a filter | Some to find the rows and their order, and then as for `take` |

use super::batcher::Batcher;
use super::failure::Halt;
use super::pass::Pass;
use super::planner::Planner;
use super::reorder::Reorder;
use super::sorter::{Progress, Sorter, key_columns};
use super::{Explanation, ScanOptions};
use crate::buffer::Buffer;
use crate::column::{Context, DictionaryMode};
use crate::error::{Result, fault};
use crate::filter::Filter;
use crate::order::Permutation;
use crate::plan::{File, Query, RowGroups, Slice};
use crate::task::Task;
use alloc::boxed::Box;
use alloc::rc::Rc;

pub enum Production {
    /// A new pass has begun.
    Pass,
    /// The columns of the pass have a batch of this many rows.
    Batch(usize),
    Done,
}

enum Phase {
    /// Sorts what the options list: long `$in`s, and `take`.
    Preparing(Task<'static, (Filter, Option<Permutation>)>),
    Explaining,
    Sorting(Box<Sorter>),
    Streaming {
        has_rows: bool,
    },
    Reordering(Reorder),
}

pub struct Producer {
    file: Rc<File>,
    options: Rc<ScanOptions>,
    phase: Phase,
    pub pass: Option<Box<Pass>>,
    /// Of the last batch, in the type of their field.
    pub row_numbers: Buffer,
    pub explanation: Explanation,
}

impl Producer {
    pub fn new(file: &Rc<File>, options: &Rc<ScanOptions>) -> Self {
        Self {
            phase: Phase::Preparing(Task::new(prepare(file.clone(), options.clone()))),
            file: file.clone(),
            options: options.clone(),
            pass: None,
            row_numbers: Buffer::default(),
            explanation: Explanation::default(),
        }
    }

    pub fn advance(&mut self, context: &mut Context) -> Result<Production, Halt> {
        let projection = &self.options.projection;
        let rows = match (&mut self.phase, self.pass.as_deref_mut()) {
            (Phase::Streaming { has_rows }, Some(pass)) => {
                let Some(rows) = pass.next_batch(context)? else {
                    let columns = pass.batcher.columns.iter_mut().filter(|_| *has_rows);
                    columns.for_each(|column| column.release_merged());
                    return Ok(Production::Done);
                };
                *has_rows = true;
                pass.batcher
                    .for_each_column(&|column| column.close_batch(rows, &self.file.limits))?;
                if projection.row_number.is_some() {
                    pass.number_rows(rows, &mut self.row_numbers)?;
                }
                rows
            }
            (Phase::Reordering(reorder), Some(pass)) => {
                let rows = reorder.next_batch(pass, &mut self.row_numbers, context)?;
                let Some(rows) = rows else { return Ok(Production::Done) };
                rows
            }
            _ => return self.advance_before_output(context),
        };
        if projection.int64_as_float {
            let numbers = self.row_numbers.typed_mut::<u64>().iter_mut();
            numbers.for_each(|number| *number = (*number as f64).to_bits());
        }
        Ok(Production::Batch(rows))
    }

    #[inline(never)]
    fn advance_before_output(&mut self, context: &mut Context) -> Result<Production, Halt> {
        match (&mut self.phase, self.pass.as_deref_mut()) {
            (Phase::Preparing(task), _) => {
                let (filter, take) = task.poll().ok_or(Halt::Pause)??;
                self.start(Rc::new(filter), take)?;
            }
            (Phase::Sorting(sorter), pass) if cfg!(feature = "sort") => {
                match sorter.advance(pass, context)? {
                    Progress::Pass(pass) => self.pass = Some(pass),
                    Progress::Done(order) => {
                        self.start_output(Rc::new(Filter::none()), Some(order), Slice::ALL)?
                    }
                }
            }
            (Phase::Explaining, Some(pass)) => {
                let Some(plan) = pass.planner.next_row_group(context)? else {
                    return Ok(Production::Done);
                };
                self.explanation.add(&pass.planner.query, &plan)?;
                return Err(Halt::Pause);
            }
            _ => return Ok(Production::Done),
        }
        Ok(Production::Pass)
    }

    fn start(&mut self, filter: Rc<Filter>, take: Option<Permutation>) -> Result<()> {
        let (file, options) = (&self.file, &self.options);
        // `prepare` has sliced a `take` that nothing else applies to.
        let slice = if take.is_some() && options.takes_only() { Slice::ALL } else { options.slice };
        let is_shuffled = take.as_ref().is_some_and(|take| take.positions.is_some());
        let needs_sorter = !options.order_by.is_empty() || is_shuffled && !options.takes_only();
        if needs_sorter && !cfg!(feature = "sort") {
            return Err(fault!(
                Unsupported,
                "marquetry/slim cannot sort, nor filter a take that does not rise. Import from 'marquetry'."
            ));
        }
        if options.explain {
            // Which rows a sort keeps depends on their keys, so until then any may be needed.
            let slice = if needs_sorter && slice.limit > 0 { Slice::ALL } else { slice };
            let batcher = self.batcher(DictionaryMode::Replace)?;
            let columns = [batcher.leaves(), key_columns(file, options)?].concat();
            let query = Query::new(file.clone(), filter, columns);
            let planner = Planner::pruning(query, self.row_groups(take.as_ref())?, slice, options);
            (self.phase, self.pass) = (Phase::Explaining, Some(Pass::new(planner, batcher).into()));
        } else if !needs_sorter {
            self.start_output(filter, take, slice)?;
        } else if slice.limit == 0 {
            self.start_output(filter, Some(Permutation::default()), slice)?;
        } else {
            self.phase =
                Phase::Sorting(Sorter::new(file.clone(), filter, options.clone(), take)?.into());
        }
        Ok(())
    }

    fn start_output(
        &mut self,
        filter: Rc<Filter>,
        order: Option<Permutation>,
        slice: Slice,
    ) -> Result<()> {
        let options = &self.options;
        let row_groups = self.row_groups(order.as_ref())?;
        let reorder = order.and_then(|order| Some(Reorder::new(order.rows, order.positions?)));
        let keeps_unused =
            options.filter.is_none() && options.slice == Slice::ALL && options.take.is_none();
        // Rows from many row groups share a batch once they are reordered.
        let batcher = self.batcher(match options.merge_dictionaries || reorder.is_some() {
            true => DictionaryMode::Merge { seed: options.hash_seed, keeps_unused },
            false => DictionaryMode::Replace,
        })?;
        let row_groups = if reorder.is_some() && batcher.columns.is_empty() {
            RowGroups::whole([].into())
        } else {
            row_groups
        };
        let query = Query::new(self.file.clone(), filter, batcher.leaves());
        self.pass =
            Some(Pass::new(Planner::new(query, row_groups, slice, options), batcher).into());
        self.phase = reorder.map_or(Phase::Streaming { has_rows: false }, Phase::Reordering);
        Ok(())
    }

    fn batcher(&self, mode: DictionaryMode) -> Result<Batcher> {
        let fields = self.options.projection.apply(&self.file)?;
        // Row numbers alone would otherwise make a batch of any size.
        let max_rows = match self.options.projection.row_number {
            Some(_) => (self.file.limits.output_bytes / 32).min(1 << 20),
            None => usize::MAX,
        };
        Ok(Batcher::new(&self.file, &fields, self.options.batch_size.min(max_rows), mode))
    }

    fn row_groups(&self, rows: Option<&Permutation>) -> Result<RowGroups> {
        match rows {
            Some(order) => RowGroups::of_rows(&self.file, &order.rows),
            None => Ok(RowGroups::whole(self.options.row_groups_of(&self.file))),
        }
    }
}

async fn prepare(
    file: Rc<File>,
    options: Rc<ScanOptions>,
) -> Result<(Filter, Option<Permutation>)> {
    let filter = match &options.filter {
        Some(bytes) => Filter::decode(bytes, &file.schema, options.matcher.as_ref()).await?,
        None => Filter::none(),
    };
    let Some(list) = &options.take else { return Ok((filter, None)) };
    let mut slice = if options.takes_only() { options.slice } else { Slice::ALL };
    Ok((filter, Some(Permutation::of(list[slice.advance(list.len())].into()).await?)))
}
