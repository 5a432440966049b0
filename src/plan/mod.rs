//! Pure functions from a file's metadata and a read's options to what must be done.

mod byte_ranges;
mod chunk;
mod file;
mod projection;
mod query;
mod row_group;
mod row_groups;
mod row_selection;
mod slice;

pub use byte_ranges::{ByteRange, ByteRanges};
pub use chunk::{locate, locate_offset_index, plan_chunk, read_offset_index};
pub use file::File;
pub use projection::{DecimalAs, Dictionaries, GeometryColumn, Projection};
pub use query::Query;
pub use row_group::RowGroupPlan;
pub use row_groups::RowGroups;
pub use row_selection::RowSelection;
pub use slice::Slice;
