use crate::filter::Filter;
use crate::plan::Projection;
use alloc::vec::Vec;

#[derive(Clone)]
pub struct ScanOptions {
    pub projection: Projection,
    pub filter: Option<Filter>,
    /// These two count the rows that match.
    pub offset: u64,
    pub limit: u64,
    /// Rising indexes. `None` is all.
    pub row_groups: Option<Vec<usize>>,
    /// Whether statistics, Bloom filters and page indexes are used.
    pub pruning: bool,
    pub batch_size: usize,
    /// With a seed for their hashes, each column's dictionaries are merged into one, which comes
    /// after the last batch.
    pub merge_seed: Option<u64>,
    pub verify_checksums: bool,
    /// Whether bytes take long to come, so that the scan should plan ahead and hint at them.
    pub prefetch: bool,
    /// Only prunes, and ends with an explanation in place of batches.
    pub explain: bool,
}

impl Default for ScanOptions {
    fn default() -> Self {
        Self {
            projection: Projection::default(),
            filter: None,
            offset: 0,
            limit: u64::MAX,
            row_groups: None,
            pruning: true,
            batch_size: 65_536,
            merge_seed: None,
            verify_checksums: true,
            prefetch: false,
            explain: false,
        }
    }
}
