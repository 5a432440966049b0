//! The two hot loops of the Zstandard decoder, and the types that they share with the rest of it.
//! `codec::zstd` explains the format, and is the place to start.
//!
//! Both loops work alike. They first count the steps that cannot leave their slices whatever the
//! data says, then take those steps with few checks or none, and return. They never find an error:
//! what they leave undone, `codec::zstd` does in safe code, one step at a time. Returning often
//! also lets an engine switch to optimised code early in a first read.
//!
//! Their helpers are `inline(always)` and they are unrolled by hand, so they stay fast in a build
//! for size.

mod bitstream;
mod codes;
mod copy;
mod huffman;
mod offsets;
mod region;
mod sequences;
mod states;
mod vector;

pub use bitstream::Bitstream;
pub use codes::{Code, Field};
pub use copy::Sequence;
pub use huffman::{HuffmanTable, QUARTER, Quarters, decode_four_streams};
pub use offsets::RepeatOffsets;
pub use sequences::{BITSTREAM_PADDING, LITERALS_PADDING, Output, SequenceStream, run_sequences};
pub use states::{MAX_STATES, SequenceTables, State};
