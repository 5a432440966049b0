//! One dense decoder per encoding. A decoder holds positions, never a borrow: it is given its
//! page's bytes on each call, and so can pause anywhere.

mod alp;
mod delta;
mod delta_strings;
mod dictionary;
mod levels;
mod plain;
mod runs;
mod values;

pub use dictionary::Dictionary;
pub use levels::LevelDecoder;
pub use runs::Runs;
pub use values::{ValueDecoder, ValueSource};

/// The most levels or values decoded in one step. A block's scratch stays in the first cache.
pub const BLOCK: usize = 2048;
