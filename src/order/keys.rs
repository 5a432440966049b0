//! The sort keys of the rows that have been read, and their sorting.
//!
//! A key that fits 64 bits is held as its prefix. A longer one is held as the index of an entry,
//! which a dictionary's rows share. The entries are sorted first, and their ranks then stand for
//! them, so that rows are compared by integers alone.

use super::Permutation;
use super::radix::RadixSort;
use crate::buffer::{Validity, Values, try_push};
use crate::error::{Result, fault};
use crate::filter::{Domain, Scalar, Scalars};
use crate::plan::Slice;
use crate::sort::Item;
use crate::task::{STEP, generate, pause};
use alloc::vec::Vec;
use core::cmp::Ordering;

#[derive(Clone, Copy, Debug)]
pub struct SortKey {
    /// The id of a leaf that lies under no list.
    pub field: usize,
    pub is_descending: bool,
    pub has_nulls_first: bool,
}

impl SortKey {
    /// Whether `a` comes before or after `b`. `None` is a null.
    pub fn compare<T: Ord>(self, a: Option<T>, b: Option<T>) -> Ordering {
        let (order, is_reversed) = match (a, b) {
            (Some(a), Some(b)) => (a.cmp(&b), self.is_descending),
            (a, b) => (a.is_none().cmp(&b.is_none()), self.has_nulls_first),
        };
        if is_reversed { order.reverse() } else { order }
    }

    /// A prefix that rises along the output. A null ties with the values at one end.
    fn directed(self, prefix: Option<i64>) -> i64 {
        let of_null = if self.has_nulls_first { i64::MIN } else { i64::MAX };
        prefix.map_or(of_null, |prefix| if self.is_descending { !prefix } else { prefix })
    }
}

/// One key of some rows. The lists have an item for each row, null or not.
pub struct KeyBatch<'a> {
    pub validity: &'a Validity,
    pub prefixes: &'a [i64],
    pub indices: &'a [u32],
    pub entries: &'a Values,
    /// The row group whose dictionary the entries are, if later batches may index it too.
    pub dictionary: Option<usize>,
}

impl KeyBatch<'_> {
    fn prefix(&self, row: usize) -> Option<i64> {
        self.validity.is_valid(row).then(|| self.prefixes[row])
    }

    fn value(&self, row: usize) -> Option<&[u8]> {
        self.validity.is_valid(row).then(|| self.entries.get(self.indices[row] as usize))
    }
}

struct KeyColumn {
    key: SortKey,
    /// For each row, its prefix or the index of its entry.
    codes: Vec<Option<i64>>,
    entries: Scalars,
    /// For each entry, once they are sorted.
    ranks: Vec<u32>,
    /// For each entry of the dictionary last met, its index among ours if a row has used it.
    known_entries: Vec<Option<u32>>,
    dictionary: Option<usize>,
}

pub struct Keys {
    columns: Vec<KeyColumn>,
    /// The number in the file of each row.
    rows: Vec<u64>,
    /// Once only the best rows are kept, the place of the last of them.
    threshold: Option<usize>,
}

impl Keys {
    pub fn new(keys: &[(SortKey, Domain)]) -> Self {
        let columns = keys.iter().map(|&(key, domain)| KeyColumn::new(key, domain)).collect();
        Self { columns, rows: Vec::new(), threshold: None }
    }

    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// With what sorting them will take.
    pub fn byte_size(&self) -> usize {
        let row_bytes = size_of::<u64>() + 2 * size_of::<Item>() + 16 * self.columns.len();
        let entries: usize = self.columns.iter().map(|it| it.entries.byte_size()).sum();
        self.rows.len().saturating_mul(row_bytes).saturating_add(entries)
    }

    /// Whether a row from `first_row` on with this first key could be among the best.
    pub fn can_qualify(&self, first_key: Option<Scalar>, first_row: u64) -> bool {
        let (Some(last), [first, others @ ..]) = (self.threshold, &*self.columns) else {
            return true;
        };
        match first.key.compare(first_key, first.scalar(last)) {
            Ordering::Equal => !others.is_empty() || first_row < self.rows[last],
            order => order.is_lt(),
        }
    }

    /// Adds those of some rows that could be among the best. There is a batch for each key.
    #[inline(never)]
    pub fn push(&mut self, batches: &[KeyBatch], rows: &[u64]) -> Result<()> {
        let worst = self.threshold.map(|last| {
            let KeyColumn { key, entries: Scalars { domain, .. }, .. } = self.columns[0];
            (key, domain, key.directed(self.columns[0].scalar(last).map(|it| domain.prefix(it))))
        });
        for (column, batch) in self.columns.iter_mut().zip(batches) {
            column.meet(batch)?;
        }
        for (place, &row) in rows.iter().enumerate() {
            if let Some((key, domain, worst)) = worst
                && (key.directed(batches[0].prefix(place)) > worst
                    || !self.can_qualify(batches[0].value(place).map(|it| domain.scalar(it)), row))
            {
                continue;
            }
            try_push(&mut self.rows, row)?;
            for (column, batch) in self.columns.iter_mut().zip(batches) {
                column.push(batch, place)?;
            }
        }
        Ok(())
    }

    /// Keeps the first `count` rows of the order, which there must be, and turns worse ones away
    /// from then on.
    pub async fn keep_best(mut self, count: usize) -> Result<Self> {
        let best = &self.sorted(None).await?[..count];
        self.rows = generate(count, &|place| Some(self.rows[best[place].index as usize])).await?;
        for column in &mut self.columns {
            let mut kept = KeyColumn::new(column.key, column.entries.domain);
            for item in best {
                let scalar = column.scalar(item.index as usize);
                let code = scalar.map(|scalar| kept.encode(scalar)).transpose()?;
                try_push(&mut kept.codes, code)?;
            }
            *column = kept;
        }
        self.threshold = Some(count - 1);
        Ok(self)
    }

    /// The rows in order. With `take`, they are those of its list that are here, and ties keep the
    /// order of that list.
    pub async fn finish(
        mut self,
        take: Option<Permutation>,
        mut slice: Slice,
    ) -> Result<Permutation> {
        // A rising `take` adds nothing to the rows' own numbers.
        let sorted = self.sorted(take.as_ref().filter(|it| it.positions.is_some())).await?;
        let kept = &sorted[slice.advance(sorted.len())];
        if kept.len() == sorted.len() && self.threshold.is_none() && self.rows.is_sorted() {
            let positions = generate(kept.len(), &|place| Some(kept[place].index)).await?;
            let is_rising = positions.is_sorted_by(|a, b| a < b);
            return Ok(Permutation {
                rows: self.rows,
                positions: (!is_rising).then_some(positions),
            });
        }
        let row = |place: usize| Some(self.rows[kept[place].index as usize]);
        Permutation::of(generate(kept.len(), &row).await?).await
    }

    async fn sorted(&mut self, take: Option<&Permutation>) -> Result<Vec<Item>> {
        for column in &mut self.columns {
            column.rank_entries().await?;
        }
        let item = |place: usize| {
            let index =
                take.map_or(Ok(place), |it| self.rows.binary_search(&it.row(place))).ok()?;
            Some(Item { prefix: 0, index: index as u32 })
        };
        let count = take.map_or(self.rows.len(), Permutation::count);
        let mut sort = RadixSort::new(generate(count, &item).await?).await?;
        // A top-k reads the best rows first, so there only their numbers tell the file's order.
        if !self.rows.is_sorted() {
            sort.by(&|index| self.rows[index] as i64).await;
        }
        // The last sort counts most.
        for column in self.columns.iter().rev() {
            sort.by(&|index| column.key.directed(column.ordinal(index).or(Some(0)))).await;
            if column.codes.contains(&None) {
                let is_last =
                    |index: usize| column.codes[index].is_some() == column.key.has_nulls_first;
                sort.by(&|index| is_last(index).into()).await;
            }
        }
        Ok(sort.items)
    }
}

impl KeyColumn {
    fn new(key: SortKey, domain: Domain) -> Self {
        let (codes, ranks, known_entries) = Default::default();
        Self { key, codes, entries: Scalars::new(domain), ranks, known_entries, dictionary: None }
    }

    fn is_exact(&self) -> bool {
        self.entries.domain.has_exact_prefixes()
    }

    fn scalar(&self, row: usize) -> Option<Scalar<'_>> {
        let code = self.codes[row]?;
        let domain = self.entries.domain;
        Some(if self.is_exact() {
            domain.of_exact_prefix(code)
        } else {
            self.entries.get(code as usize)
        })
    }

    /// An integer that is ordered as the row's key is, once the entries are ranked.
    fn ordinal(&self, row: usize) -> Option<i64> {
        let code = self.codes[row]?;
        Some(if self.is_exact() { code } else { self.ranks[code as usize].into() })
    }

    fn encode(&mut self, scalar: Scalar) -> Result<i64> {
        if self.is_exact() {
            return Ok(self.entries.domain.prefix(scalar));
        }
        self.entries.push(scalar).map(|()| self.entries.count() as i64 - 1)
    }

    /// Gets ready for the rows of a batch.
    fn meet(&mut self, batch: &KeyBatch) -> Result<()> {
        if !self.is_exact() && (batch.dictionary.is_none() || batch.dictionary != self.dictionary) {
            self.known_entries.clear();
            (0..batch.entries.len()).try_for_each(|_| try_push(&mut self.known_entries, None))?;
        }
        self.dictionary = batch.dictionary;
        Ok(())
    }

    #[inline]
    fn push(&mut self, batch: &KeyBatch, row: usize) -> Result<()> {
        let code = match batch.prefix(row) {
            Some(_) if !self.is_exact() => {
                Some(self.entry(batch, batch.indices[row] as usize)?.into())
            }
            prefix => prefix,
        };
        try_push(&mut self.codes, code)
    }

    fn entry(&mut self, batch: &KeyBatch, index: usize) -> Result<u32> {
        if let Some(known) = self.known_entries[index] {
            return Ok(known);
        }
        let value = batch.entries.get(index);
        let scalar = self.entries.domain.scalar(value);
        if value.len() > 32 && scalar.is_saturated() {
            return Err(fault!(
                OutOfRange,
                "A decimal of over 256 bits cannot be sorted. Read with decimal: 'string', and sort those."
            ));
        }
        let code = self.encode(scalar)? as u32;
        Ok(*self.known_entries[index].insert(code))
    }

    /// Equal entries get the same rank.
    async fn rank_entries(&mut self) -> Result<()> {
        let sorted = self.entries.sorted().await?;
        self.ranks = generate(sorted.len(), &|_| Some(0)).await?;
        let mut rank = 0;
        for place in 1..sorted.len() {
            let [a, b] = [sorted[place - 1], sorted[place]];
            let entry = |item: Item| self.entries.get(item.index as usize);
            rank += u32::from(a.prefix != b.prefix || entry(a) != entry(b));
            self.ranks[b.index as usize] = rank;
            if place % STEP == 0 {
                pause().await;
            }
        }
        Ok(())
    }
}
