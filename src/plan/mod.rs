//! Pure functions from a file's metadata and a read's options to what must be done.

mod byte_ranges;
mod candidate;
mod chunk;
mod file;
mod matches;
mod projection;
mod query;
mod row_ranges;

pub use byte_ranges::find_pieces;
pub use candidate::Candidate;
pub use chunk::{locate, locate_offset_index, plan_chunk, read_offset_index};
pub use file::File;
pub use matches::Matches;
pub use projection::{DecimalAs, Dictionaries, Projection};
pub use query::{BoundTest, Query, path_to_leaf};
pub use row_ranges::RowRanges;
