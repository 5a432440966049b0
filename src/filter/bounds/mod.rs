//! What a file's statistics say about its values, as far as they can be believed.
//!
//! A false claim loses rows, so each must pass three tests: its writer is believed about it (see
//! `format::writer`), it suits the schema, and nothing else in the file contradicts it. For
//! example, `{ min: 1, max: 5, null_count: 0 }` on an optional INT32 from pyarrow becomes "from 1
//! to 5, and no null". From an unknown writer it becomes "from 1 to 5, and perhaps nulls". With a
//! `null_count` above the number of values it says nothing.
//!
//! <https://github.com/apache/parquet-format/blob/master/README.md#sort-order>

mod chunk;
mod pages;

pub use chunk::ChunkStatistics;
pub use pages::IndexFault;

use super::Scalar;
use crate::thrift::Reader;

/// What is known of the slots of a column chunk or a page. Under a list, a null or empty list
/// takes one slot, which counts as a null.
#[derive(Clone, Copy)]
pub struct Bounds<'a> {
    /// The bounds enclose the values, NaN aside, and need not be among them.
    pub min: Option<Scalar<'a>>,
    pub max: Option<Scalar<'a>>,
    pub may_have_null: bool,
    pub may_have_nan: bool,
    /// False if every slot is null. NaN is a value.
    pub may_have_value: bool,
    /// For display. A predicate needs only the flags.
    pub null_count: Option<u64>,
    /// At a chunk's `GeospatialStatistics`.
    pub geospatial: Option<Reader<'a>>,
}

impl Bounds<'_> {
    pub const UNKNOWN: Self = Self {
        min: None,
        max: None,
        may_have_null: true,
        may_have_nan: true,
        may_have_value: true,
        null_count: None,
        geospatial: None,
    };
}
