//! Parquet's Thrift structures, as far as a reader needs them. Sizes are checked where parsed.

mod bloom;
mod chunk;
mod element;
mod enums;
mod footer;
pub mod int96;
mod logical;
mod page_header;
mod page_index;
mod statistics;
pub mod wide_integer;
mod writer;

pub use bloom::BloomFilter;
pub use chunk::{ColumnChunk, Extent};
pub use element::{Repetition, SchemaElement};
pub use enums::{Codec, Encoding, PhysicalType};
pub use footer::{ColumnOrder, Footer};
pub use logical::{LogicalType, TimeUnit};
pub use page_header::{LevelLayout, PageHeader, PageKind};
pub use page_index::{BoundaryOrder, ColumnIndex, PageLocation, read_locations};
pub use statistics::Statistics;
pub use writer::{Writer, claim};

/// Names and metadata with invalid UTF-8 are mended, so that they cost nobody the file's rows.
pub fn text(bytes: &[u8]) -> alloc::string::String {
    alloc::string::String::from_utf8_lossy(bytes).into_owned()
}
