//! The state machine of one read. It does no I/O: [`Scan::step`] asks for bytes or hands over a
//! message, and the caller decides how to get the one and where to put the other.
//!
//! | Stage | In | Reads | Gives |
//! |---|---|---|---|
//! | Statistics | `pruner` | The footer | The row groups that may match |
//! | Lookup | `lookups` | Bloom filters, dictionaries, page indexes | The rows that may match |
//! | Filter | `selector`, `row_filter` | The filter's columns | Spans of the rows to output |
//! | Decode | `batcher` | The output's columns | Batches |
//!
//! A `pass` goes through these once. The `producer` chooses the passes, of which a sort has several.

mod assemble;
mod batcher;
mod encryption;
mod evaluator;
mod explain;
mod failure;
mod geometry;
mod hints;
mod lookups;
mod machine;
mod options;
mod pass;
mod planner;
mod producer;
mod pruner;
mod reorder;
mod row_filter;
mod selector;
mod sorter;

pub use explain::Explanation;
pub use failure::{Details, Failure};
pub use hints::{Consumer, Stage};
pub use machine::{Scan, Step};
pub use options::ScanOptions;
