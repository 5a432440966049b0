//! The SIMD128 twins. See `scalar` for what each does; ragged ends are left to it.

mod ascii;
mod compact;
mod compare;
mod fill;
mod interleave;
mod largest;
mod prefix_sum;
#[cfg(feature = "snappy-fast")]
pub mod snappy;
mod spread;
mod strings;
mod unpack;
mod vector;
mod widen;

pub use ascii::{drop_ascii, is_ascii};
pub use compact::compact;
pub use compare::mask_at_least;
pub use fill::fill_words;
pub use interleave::interleave;
pub use largest::largest;
pub use prefix_sum::prefix_sum;
pub use spread::{spread, spread_offsets};
pub use strings::{gather_strings, gather_uniform, join_prefixes, split_prefixed};
pub use unpack::{unpack_bytes, unpack_words};
pub use widen::widen_big_endian;
