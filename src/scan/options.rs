use crate::codec::ExternalCodecs;
use crate::filter::Matcher;
use crate::order::SortKey;
use crate::plan::{File, Projection, Slice};
use alloc::rc::Rc;
use alloc::vec::Vec;

#[derive(Clone)]
pub struct ScanOptions {
    pub projection: Projection,
    /// As `Filter::decode` reads it.
    pub filter: Option<Vec<u8>>,
    /// For the filter's regular expressions.
    pub matcher: Option<Matcher>,
    /// The file's rows to start from, in place of `row_groups`.
    pub take: Option<Vec<u64>>,
    pub order_by: Vec<SortKey>,
    /// It counts the rows that match, in their order.
    pub slice: Slice,
    /// Rising indexes. `None` is all.
    pub row_groups: Option<Vec<usize>>,
    /// Whether statistics, Bloom filters and page indexes are used.
    pub pruning: bool,
    pub batch_size: usize,
    /// Whether each column's dictionaries are merged into one, which comes after the last batch.
    pub merge_dictionaries: bool,
    /// For the hashes that merge them.
    pub hash_seed: u64,
    pub verify_checksums: bool,
    /// For a build that leaves out gzip and Brotli.
    pub codecs: Option<Rc<dyn ExternalCodecs>>,
    /// Whether the scan gives hints of the bytes that it will need.
    pub hints: bool,
    /// Only prunes, and ends with an explanation in place of batches.
    pub explain: bool,
}

impl ScanOptions {
    pub(super) fn row_groups_of(&self, file: &File) -> Vec<usize> {
        let all = 0..file.footer.row_groups.len();
        match &self.row_groups {
            Some(chosen) => chosen.iter().copied().filter(|index| all.contains(index)).collect(),
            None => all.collect(),
        }
    }

    /// Whether the rows of a `take` go straight to the slice.
    pub(super) fn takes_only(&self) -> bool {
        self.filter.is_none() && self.order_by.is_empty()
    }
}

impl Default for ScanOptions {
    fn default() -> Self {
        Self {
            projection: Projection::default(),
            filter: None,
            matcher: None,
            take: None,
            order_by: Vec::new(),
            slice: Slice::ALL,
            row_groups: None,
            pruning: true,
            batch_size: 65_536,
            merge_dictionaries: false,
            hash_seed: 0,
            verify_checksums: true,
            codecs: None,
            hints: false,
            explain: false,
        }
    }
}
