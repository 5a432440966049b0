//! The state machine of one read. It does no I/O: [`Scan::step`] asks for bytes or hands over a
//! message, and the caller decides how to get the one and where to put the other.

mod assemble;
mod batcher;
mod failure;
mod machine;

pub use failure::Failure;
pub use machine::{Scan, ScanOptions, Step};
