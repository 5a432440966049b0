//! Merges the dictionaries of a column's chunks into the one that `read()` gives.
//!
//! After `[b, a]`, adding `[c, a]` makes it `[b, a, c]`, and maps that chunk's indices 0 and 1 to
//! 2 and 1. Entries never move, because the batches that index them have already been sent.

use super::text;
use crate::buffer::{Buffer, Layout, Values};
use crate::error::{OUT_OF_MEMORY, Result};
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use xxhash_rust::xxh64::xxh64;

/// In a mapping, an entry that no row has used so far.
const UNUSED: u32 = u32::MAX;

pub struct MergedDictionary {
    /// They are distinct.
    entries: Values,
    /// The hash and the index of each entry.
    table: HashTable<(u32, u32)>,
    /// Unknown to the file's writer, who therefore cannot choose entries that collide.
    seed: u64,
    /// Whether entries that no row uses are merged too.
    keeps_unused: bool,
    /// Entries are repaired before they are merged, since two can become equal.
    replaces_invalid_utf8: bool,
    /// For each entry of the current dictionary, its index here.
    mapping: Buffer,
    is_identity: bool,
}

impl MergedDictionary {
    pub fn new(layout: Layout, seed: u64, keeps_unused: bool, replaces_invalid_utf8: bool) -> Self {
        Self {
            entries: Values::new(if replaces_invalid_utf8 { Layout::Variable } else { layout }),
            table: HashTable::new(),
            seed,
            keeps_unused,
            replaces_invalid_utf8,
            mapping: Buffer::default(),
            is_identity: false,
        }
    }

    pub fn entries(&self) -> &Values {
        &self.entries
    }

    /// Rewrites a batch's `indices` into `dictionary` as indices into the merged entries.
    /// `is_new` says that the last batch had another dictionary.
    #[inline(never)]
    pub fn merge(&mut self, dictionary: &Values, is_new: bool, indices: &mut [u32]) -> Result<()> {
        if !self.keeps_unused {
            self.add_used(dictionary, is_new, indices)?;
        } else if is_new {
            self.mapping = self.add(dictionary)?;
            self.is_identity =
                self.mapping.typed::<u32>().iter().zip(0..).all(|(&to, from)| to == from);
        }
        if !self.is_identity {
            remap(indices, self.mapping.typed());
        }
        Ok(())
    }

    /// Adds the entries that `indices` are the first to use.
    #[inline(never)]
    fn add_used(&mut self, dictionary: &Values, is_new: bool, indices: &[u32]) -> Result<()> {
        if is_new {
            self.mapping.clear();
            self.mapping.grow(dictionary.len())?.fill(UNUSED);
        }
        let mapping = self.mapping.typed_mut::<u32>();
        let (mut used, mut used_indices) = (Values::new(dictionary.layout()), Buffer::default());
        for &index in indices {
            if mapping[index as usize] == UNUSED {
                // Any other value will do until the right one is known.
                mapping[index as usize] = 0;
                used.push(dictionary.get(index as usize))?;
                used_indices.grow(1)?[0] = index;
            }
        }
        let merged_indices = self.add(&used)?;
        for (&from, &to) in used_indices.typed::<u32>().iter().zip(merged_indices.typed::<u32>()) {
            self.mapping.typed_mut()[from as usize] = to;
        }
        Ok(())
    }

    /// Adds the entries that are new, and returns the merged index of each entry.
    #[inline(never)]
    fn add(&mut self, dictionary: &Values) -> Result<Buffer> {
        let mut repaired = Values::new(Layout::Variable);
        let dictionary = if self.replaces_invalid_utf8 && !text::is_string_array(dictionary) {
            text::replace_invalid(dictionary, &mut repaired)?;
            &repaired
        } else {
            dictionary
        };
        // The table takes its buckets from the low bits and its tags from the high ones.
        let widen = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let rehash = |known: &(u32, u32)| widen(known.0);
        self.table.try_reserve(dictionary.len(), rehash).map_err(|_| OUT_OF_MEMORY)?;
        let mut mapping = Buffer::default();
        // The indices in `dictionary` of the new entries. These are copied only at the end, so that
        // one copy does if all are new.
        let mut sources = Buffer::default();
        let sources = sources.grow::<u32>(dictionary.len())?;
        let (old, mut new) = (self.entries.len(), 0);
        let targets = mapping.grow::<u32>(dictionary.len())?;
        for ((target, entry), source) in targets.iter_mut().zip(dictionary.iter()).zip(0..) {
            let hash = xxh64(entry, self.seed) as u32;
            let entry_at = |index: usize| match index.checked_sub(old) {
                Some(nth) => dictionary.get(sources[nth] as usize),
                None => self.entries.get(index),
            };
            let is_same =
                |known: &(u32, u32)| known.0 == hash && entry_at(known.1 as usize) == entry;
            *target = match self.table.entry(widen(hash), is_same, rehash) {
                Entry::Occupied(known) => known.get().1,
                Entry::Vacant(free) => {
                    sources[new] = source;
                    new += 1;
                    free.insert((hash, (old + new - 1) as u32)).get().1
                }
            };
        }
        if new == dictionary.len() {
            self.entries.extend(dictionary, 0)?;
        } else {
            for &source in &sources[..new] {
                self.entries.push(dictionary.get(source as usize))?;
            }
        }
        Ok(mapping)
    }
}

#[inline(never)]
fn remap(indices: &mut [u32], mapping: &[u32]) {
    indices.iter_mut().for_each(|index| *index = mapping[*index as usize]);
}
