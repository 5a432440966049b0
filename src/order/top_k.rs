//! Chooses which rows a sort with a limit reads next: those whose bounds promise most.
//!
//! For the 100 greatest values, given row groups with the maxima 90, 40 and 70:
//!
//! 1. The column indexes of the best row groups are fetched, and their pages take their place.
//! 2. The best page, whose maximum is 90, is read. Say that the 100th value is then 75.
//! 3. All that cannot reach 75 is dropped: the other two row groups, and many pages of the first.
//! 4. The best of what is left is read, eight times as many rows as so far, and so on from 3.
//!
//! The rows of one round are fetched together, so a remote file takes few round trips even if its
//! bounds rule out nothing.

use super::{Keys, SortKey};
use crate::buffer::try_push;
use crate::error::Result;
use crate::filter::{Bounds, ChunkStatistics, Domain, IndexFault, Scalar, Scalars};
use crate::plan::{File, RowGroupPlan};
use crate::sort::{Item, sort};
use crate::task::generate;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::ops::Range;

const ROW_GROWTH: u64 = 8;
/// The indexes of this many row groups are fetched at first, and then of as many times more.
const INDEX_GROWTH: usize = 4;

/// The first key that some rows can have at best.
#[derive(Clone, Copy)]
enum Best {
    Unknown,
    Null,
    /// An index into the candidates' bounds.
    Value(usize),
}

/// A row group or a page that has not been read.
#[derive(Clone)]
struct Candidate {
    /// Within the file.
    rows: Range<u64>,
    best: Best,
    /// Set for a row group whose column index has not been looked at.
    row_group: Option<usize>,
}

pub enum Round {
    /// Give [`Candidates::add_pages`] the indexes of these row groups, which rise.
    Indexes(Vec<usize>),
    /// Read these rows of the file, which rise.
    Rows(Vec<Range<u64>>),
    Done,
}

pub struct Candidates {
    file: Rc<File>,
    key: SortKey,
    /// The first key's leaf.
    column: usize,
    list: Vec<Candidate>,
    bounds: Scalars,
    /// How many rows, and how many row groups' indexes, the next round should have.
    round_rows: u64,
    round_indexes: usize,
    /// Whether an offset index has said which rows a page's bounds are about.
    pub has_pages: bool,
}

impl Candidates {
    pub fn new(
        file: Rc<File>,
        key: SortKey,
        column: usize,
        row_groups: &[usize],
        count: u64,
    ) -> Result<Self> {
        let mut candidates = Self {
            bounds: Scalars::new(Domain::of(&file.schema.leaves[column])),
            file: file.clone(),
            key,
            column,
            list: Vec::new(),
            round_rows: count,
            round_indexes: INDEX_GROWTH,
            has_pages: false,
        };
        for &index in row_groups.iter().filter(|&&it| file.footer.row_groups[it].rows > 0) {
            let bounds = file.statistics(index, column).map_or(Bounds::UNKNOWN, |it| it.bounds());
            candidates.add(file.rows_of(index), &bounds, Some(index))?;
        }
        Ok(candidates)
    }

    fn add(&mut self, rows: Range<u64>, bounds: &Bounds, row_group: Option<usize>) -> Result<()> {
        let bound = match self.key.is_descending {
            true if bounds.may_have_nan && matches!(self.bounds.domain, Domain::Float { .. }) => {
                Some(Scalar::NAN)
            }
            true => bounds.max,
            false => bounds.min,
        };
        let best = match bound {
            _ if !bounds.may_have_value || bounds.may_have_null && self.key.has_nulls_first => {
                Best::Null
            }
            Some(bound) => {
                self.bounds.push(bound).map(|()| Best::Value(self.bounds.count() - 1))?
            }
            None => Best::Unknown,
        };
        try_push(&mut self.list, Candidate { rows, best, row_group })
    }

    /// Puts back a row group of [`Round::Indexes`]: as its pages, if their bounds can be believed.
    pub fn add_pages(&mut self, plan: &RowGroupPlan) -> Result<()> {
        let file = self.file.clone();
        let (rows, statistics) =
            (file.rows_of(plan.index), file.statistics(plan.index, self.column));
        let index = plan.offset_index(self.column);
        let pages = statistics.as_ref().zip(index).zip(plan.column_index.as_ref()).map(
            |((it, index), bytes)| {
                it.page_bounds(
                    bytes,
                    &mut (0..index.page_count()).map(|page| index.rows(page).len()),
                )
            },
        );
        match (pages, index) {
            (Some(Ok(pages)), Some(index)) => {
                self.has_pages = true;
                pages.iter().enumerate().try_for_each(|(page, bounds)| {
                    let Range { start, end } = index.rows(page);
                    self.add(rows.start + start as u64..rows.start + end as u64, bounds, None)
                })
            }
            (Some(Err(IndexFault::ContradictsChunk)), _) => self.add(rows, &Bounds::UNKNOWN, None),
            _ => self.add(
                rows,
                &statistics.as_ref().map_or(Bounds::UNKNOWN, ChunkStatistics::bounds),
                None,
            ),
        }
    }

    /// `None` if nothing is known.
    fn best(&self, candidate: &Candidate) -> Option<Option<Scalar<'_>>> {
        match candidate.best {
            Best::Unknown => None,
            Best::Null => Some(None),
            Best::Value(index) => Some(Some(self.bounds.get(index))),
        }
    }

    pub async fn next_round(&mut self, keys: &Keys) -> Result<Round> {
        let item = |index: usize| {
            let candidate = &self.list[index];
            let best = self.best(candidate);
            let is_worthwhile =
                best.is_none_or(|best| keys.can_qualify(best, candidate.rows.start));
            is_worthwhile.then_some(Item { prefix: best.is_some().into(), index: index as u32 })
        };
        let order = |a: usize, b: usize| {
            let [a, b] = [&self.list[a], &self.list[b]];
            self.key
                .compare(self.best(a).flatten(), self.best(b).flatten())
                .then(a.rows.start.cmp(&b.rows.start))
        };
        let best_first = sort(self.list.len(), &item, Some(&order)).await?;
        let candidate = |place: usize| Some(self.list[best_first[place].index as usize].clone());
        self.list = generate(best_first.len(), &candidate).await?;

        let (mut count, mut rows) = (0, 0);
        while count < self.list.len() && rows < self.round_rows {
            rows += self.list[count].rows.end - self.list[count].rows.start;
            count += 1;
        }
        let wants_indexes = self.list[..count].iter().any(|it| it.row_group.is_some());
        let mut left = if wants_indexes { self.round_indexes } else { count };
        let mut chosen = Vec::new();
        self.list.retain(|candidate| {
            let is_chosen = left > 0 && (!wants_indexes || candidate.row_group.is_some());
            left -= usize::from(is_chosen);
            chosen.extend(is_chosen.then(|| candidate.clone()));
            !is_chosen
        });
        let item = |index: usize| {
            Some(Item { prefix: chosen[index].rows.start as i64, index: index as u32 })
        };
        let in_file_order = sort(chosen.len(), &item, None).await?;
        let chosen = in_file_order.iter().map(|item| &chosen[item.index as usize]);
        Ok(if count == 0 {
            Round::Done
        } else if wants_indexes {
            self.round_indexes = self.round_indexes.saturating_mul(INDEX_GROWTH);
            Round::Indexes(chosen.filter_map(|it| it.row_group).collect())
        } else {
            self.round_rows = rows.saturating_mul(ROW_GROWTH);
            Round::Rows(chosen.map(|it| it.rows.clone()).collect())
        })
    }
}
