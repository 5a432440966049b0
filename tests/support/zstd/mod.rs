//! Valid Zstandard frames built from a recipe of arbitrary bytes. They use every mode of the format,
//! most of which a compressor seldom or never picks. The builder shares no code with the decoder, and the
//! native tests have libzstd confirm each frame.

mod decode;
mod entropy;
mod frames;
mod literals;
mod recipe;
mod sequences;

pub use decode::{decompress, decompress_exactly};
pub use frames::{Page, after_history, from_recipe};
