use crate::codec::ExternalCodecs;
use crate::plan::{Projection, Slice};
use alloc::rc::Rc;
use alloc::vec::Vec;

#[derive(Clone)]
pub struct ScanOptions {
    pub projection: Projection,
    /// As `Filter::decode` reads it.
    pub filter: Option<Vec<u8>>,
    /// It counts the rows that match.
    pub slice: Slice,
    /// Rising indexes. `None` is all.
    pub row_groups: Option<Vec<usize>>,
    /// Whether statistics, Bloom filters and page indexes are used.
    pub pruning: bool,
    pub batch_size: usize,
    /// With a seed for their hashes, each column's dictionaries are merged into one, which comes
    /// after the last batch.
    pub merge_seed: Option<u64>,
    pub verify_checksums: bool,
    /// For a build that leaves out gzip and Brotli.
    pub codecs: Option<Rc<dyn ExternalCodecs>>,
    /// Whether the scan gives hints of the bytes that it will need.
    pub hints: bool,
    /// Only prunes, and ends with an explanation in place of batches.
    pub explain: bool,
}

impl Default for ScanOptions {
    fn default() -> Self {
        Self {
            projection: Projection::default(),
            filter: None,
            slice: Slice::ALL,
            row_groups: None,
            pruning: true,
            batch_size: 65_536,
            merge_seed: None,
            verify_checksums: true,
            codecs: None,
            hints: false,
            explain: false,
        }
    }
}
