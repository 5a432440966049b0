//! Caps on what a file may make the decoder do.

use crate::error::{Error, over_limit};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Of one page, stored or decompressed.
    pub page_bytes: usize,
    /// Of one batch or dictionary.
    pub output_bytes: usize,
    /// Levels of the Parquet schema.
    pub depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { page_bytes: 512 << 20, output_bytes: 2 << 30, depth: 100 }
    }
}

/// Levels are held in bytes, and the schema is walked by recursion.
pub const MAX_DEPTH: usize = 250;
/// Keeps the schema's many small allocations far from the end of memory.
pub const MAX_SCHEMA_ELEMENTS: usize = 2_000_000;
/// The same for a read, which has state for each field above each of its leaves.
pub const MAX_READ_LAYERS: usize = 500_000;
/// Of all geometry columns together. Each gets its own copy of a CRS that the footer stores once.
pub const MAX_CRS_BYTES: usize = 64 << 20;

/// Arrow's offsets are signed 32-bit numbers. It also lets two counts add up in a `usize`.
pub const MAX_COUNT: usize = i32::MAX as usize;

#[cold]
pub fn page_too_large(bytes: usize, limit: usize) -> Error {
    over_limit!(bytes, limit, "A page has {} bytes, and the limit is {}. Raise limits.pageBytes.")
}

#[cold]
pub fn batch_too_large(bytes: u64, limit: usize) -> Error {
    over_limit!(
        bytes,
        limit,
        "A batch or a dictionary needs at least {} bytes, and the limit is {}. Lower batchSize, select fewer columns, or raise limits.outputBytes."
    )
}

/// A buffer of `len` items cannot take `added` more.
#[cold]
#[inline(never)]
pub fn buffer_too_large(len: usize, added: usize, limit: usize) -> Error {
    over_limit!(
        (len as u64).saturating_add(added as u64),
        limit,
        "A row or a dictionary needs a buffer of length {} or more, and Arrow's offsets limit it to {}. Leave the column out, or use batches()."
    )
}
