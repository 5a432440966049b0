//! Which rows `take` and `orderBy` give, and in what order.

mod keys;
mod permutation;
mod radix;
mod top_k;

pub use keys::{KeyBatch, Keys, SortKey};
pub use permutation::Permutation;
pub use top_k::{Candidates, Round};
