//! The order of values, and what a file's bounds say about them.

mod bounds;
mod key;

pub use bounds::Trust;
pub use key::{Domain, Key};
