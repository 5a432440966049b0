//! One decoder per encoding, which writes values back to back, without gaps for nulls.
//! <https://parquet.apache.org/docs/file-format/data-pages/encodings/>
//!
//! A decoder holds positions, never a borrow: it is given its page's bytes on each call, and so
//! can pause anywhere.

mod alp;
mod delta;
mod delta_strings;
mod dictionary;
mod hybrid;
mod levels;
mod plain;
mod values;

pub use dictionary::Dictionary;
pub use hybrid::HybridDecoder;
pub use levels::LevelDecoder;
pub use values::{ValueDecoder, ValueSource};

/// The most levels or values decoded in one step. A block's scratch fits in the L1 cache.
pub const BLOCK: usize = 2048;
