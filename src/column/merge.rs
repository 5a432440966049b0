use crate::buffer::{Buffer, Layout, Values};
use crate::error::{OUT_OF_MEMORY, Result};
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use xxhash_rust::xxh64::xxh64;

/// One dictionary of distinct entries, made from all those that a column meets.
pub struct Merged {
    entries: Values,
    /// The hash and the number of each entry.
    table: HashTable<(u32, u32)>,
    /// Unknown to the file's writer, who therefore cannot choose entries that collide.
    seed: u64,
    /// For each entry of the dictionary last added, its number here.
    numbers: Buffer,
    keeps_numbers: bool,
}

impl Merged {
    pub fn new(layout: Layout, seed: u64) -> Self {
        Self {
            entries: Values::new(layout),
            table: HashTable::new(),
            seed,
            numbers: Buffer::default(),
            keeps_numbers: true,
        }
    }

    pub fn entries(&self) -> &Values {
        &self.entries
    }

    #[inline(never)]
    pub fn add(&mut self, dictionary: &Values) -> Result<()> {
        // The table takes its buckets from the low bits and its tags from the high ones.
        let widen = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let rehash = |known: &(u32, u32)| widen(known.0);
        self.table.try_reserve(dictionary.len(), rehash).map_err(|_| OUT_OF_MEMORY)?;
        self.numbers.clear();
        let numbers = self.numbers.grow::<u32>(dictionary.len())?;
        // New entries stay where they are until the end, when one copy may do for all.
        let mut places = Buffer::default();
        let places = places.grow::<u32>(dictionary.len())?;
        let (old, mut new) = (self.entries.len(), 0);
        for ((number, entry), place) in numbers.iter_mut().zip(dictionary.iter()).zip(0..) {
            let hash = xxh64(entry, self.seed) as u32;
            let entry_of = |number: usize| match number.checked_sub(old) {
                Some(nth) => dictionary.get(places[nth] as usize),
                None => self.entries.get(number),
            };
            let is_same =
                |known: &(u32, u32)| known.0 == hash && entry_of(known.1 as usize) == entry;
            *number = match self.table.entry(widen(hash), is_same, rehash) {
                Entry::Occupied(known) => known.get().1,
                Entry::Vacant(free) => {
                    places[new] = place;
                    new += 1;
                    free.insert((hash, (old + new - 1) as u32)).get().1
                }
            };
        }
        self.keeps_numbers = numbers.iter().zip(0..).all(|(&number, index)| number == index);
        if new == dictionary.len() {
            return self.entries.extend(dictionary, 0);
        }
        places[..new]
            .iter()
            .try_for_each(|&place| self.entries.push(dictionary.get(place as usize)))
    }

    /// Makes indices into the dictionary last added index the merged one.
    #[inline(never)]
    pub fn remap(&self, indices: &mut [u32]) {
        if !self.keeps_numbers {
            let numbers = self.numbers.typed::<u32>();
            indices.iter_mut().for_each(|index| *index = numbers[*index as usize]);
        }
    }
}
