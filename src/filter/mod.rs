//! Predicates, over values and over what a file's bounds say about them.

mod bounds;
mod key;
mod matcher;
mod points;
mod predicate;
mod verdict;

pub use bounds::{Bounds, ChunkStatistics, IndexFault};
pub use key::{Domain, Key};
pub use matcher::Matcher;
pub use points::plain_points;
pub use predicate::{Filter, Node, Test};
pub use verdict::Verdict;
