//! Parquet's Thrift structures, as far as a reader needs them. Sizes are checked where parsed.
//!
//! The numbers that each `read` matches on are the field ids of
//! <https://github.com/apache/parquet-format/blob/master/src/main/thrift/parquet.thrift>.

mod bloom;
mod chunk;
mod element;
mod enums;
mod footer;
mod geospatial;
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
pub use geospatial::{BoundingBox, GeospatialStatistics};
pub use logical::{LogicalType, TimeUnit};
pub use page_header::{LevelLayout, PageHeader, PageKind};
pub use page_index::{BoundaryOrder, ColumnIndex, PageLocation, read_locations};
pub use statistics::Statistics;
pub use writer::{Writer, claim};

/// A name or metadata as text. Invalid UTF-8 becomes U+FFFD, so that the file can still be read.
pub fn text(bytes: &[u8]) -> alloc::string::String {
    alloc::string::String::from_utf8_lossy(bytes).into_owned()
}
