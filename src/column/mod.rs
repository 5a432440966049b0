//! From pages to Arrow buffers, one leaf column at a time.
//!
//! Four counts differ here. A *row* is a row of the table. A *level* is a pair of repetition and
//! definition levels: each value, null and empty list has one. A *slot* is a place in one Arrow
//! array. A *value* is a slot of the leaf that is not null.
//!
//! [`ColumnReader`] appends levels to layers, and values densely in their physical form.
//! [`Column`] then cuts a batch off that, converts it and spreads it around its nulls.

mod cached;
mod chunk;
mod convert;
mod decoded;
mod indexed;
mod known_pages;
mod layers;
mod level_block;
mod merge;
mod offset_index;
mod open_page;
mod output;
mod reader;
mod selection;
mod text;

pub use cached::CachedRows;
pub use chunk::{ChunkCursor, ChunkPlan};
pub use convert::Converter;
pub use decoded::{Content, Decoded};
#[cfg(feature = "internals")]
pub use known_pages::PageStart;
pub use known_pages::{ChunkPages, KnownPages};
pub use layers::{Layer, Layers};
pub use offset_index::{FALSE_OFFSET_INDEX, OffsetIndex};
pub use output::{Column, DictionaryMode};
pub use reader::{ColumnReader, Context, Request};
pub use selection::Selection;
