//! The state machine of one read. It does no I/O: [`Scan::step`] asks for bytes or hands over a
//! message, and the caller decides how to get the one and where to put the other.
//!
//! Three stages feed one another. The *pruner* rules out row groups and pages by their metadata.
//! The *selector* reads the filter's columns for the rows that are left. The *batcher* reads the
//! output columns for the rows that match. Each stage hints at the bytes that it will need, and
//! the first two run ahead of the third, so that a remote file is fetched in few round trips.

mod assemble;
mod batcher;
mod evaluator;
mod explain;
mod failure;
mod hints;
mod inquiry;
mod machine;
mod options;
mod pruner;
mod selector;

pub use explain::Explanation;
pub use failure::Failure;
pub use hints::{Lane, Stage};
pub use machine::{Scan, Step};
pub use options::ScanOptions;
