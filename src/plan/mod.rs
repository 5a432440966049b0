//! Pure functions from a file's metadata and a read's options to what must be done.

mod chunk;
mod file;
mod projection;

pub use chunk::plan_chunk;
pub use file::File;
pub use projection::{DecimalAs, Dictionaries, Projection};
