//! A Parquet decoder that outputs Arrow IPC. It is the core of the npm package `marquetry`, and
//! has no Rust API of its own.
//!
//! A module imports only those above it.
//!
//! | Module | Job |
//! |---|---|
//! | `error`, `limits` | What can go wrong, and how much a file may ask for |
//! | `kernel` | Loops over slices, as scalar and SIMD128 twins |
//! | `buffer` | Bytes, bitmaps, validity and values that grow fallibly |
//! | `task`, `sort` | Computations that can pause, and a sort that does |
//! | `thrift`, `format` | The footer, page headers and indexes |
//! | `schema` | Parquet's schema as Arrow fields |
//! | `geometry` | WKB, GeoArrow and bounding boxes |
//! | `codec`, `encoding` | Decompression, and one decoder per encoding |
//! | `page` | A window on a column chunk, and its pages |
//! | `encryption` | Which modules of an encrypted file to have decrypted |
//! | `column` | Pages to Arrow buffers |
//! | `ipc` | Arrow IPC messages |
//! | `filter` | Predicates over values and over bounds |
//! | `plan` | Projection, pruning and byte ranges |
//! | `order` | Sort keys, top-k, and the order of `take` |
//! | `scan` | The state machine of a read |
//! | `wasm`, `codec_module` | The exports to JavaScript: of the decoder, and of a codec on its own |
#![no_std]
#![cfg_attr(
    not(any(feature = "internals", all(target_arch = "wasm32", feature = "bindings"))),
    allow(dead_code, unused_imports, reason = "nothing is exported, so nothing counts as used")
)]

extern crate alloc;
#[cfg(all(target_arch = "wasm32", any(feature = "bindings", feature = "codec-module")))]
extern crate std;

mod buffer;
mod codec;
#[cfg(all(target_arch = "wasm32", feature = "codec-module"))]
mod codec_module;
mod column;
mod encoding;
#[cfg_attr(
    not(all(target_arch = "wasm32", feature = "bindings", feature = "decryption")),
    allow(dead_code, unused_imports, reason = "only `wasm::encryption` reads its metadata")
)]
mod encryption;
mod error;
mod filter;
mod format;
mod geometry;
mod ipc;
mod kernel;
mod limits;
mod order;
mod page;
mod plan;
mod scan;
mod schema;
mod sort;
mod task;
mod thrift;
#[cfg(all(target_arch = "wasm32", feature = "bindings"))]
mod wasm;

/// For the crate's own tests, fuzz targets and benchmarks. Anything here can change.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    expose!(
        buffer, codec, column, encoding, error, filter, format, geometry, ipc, kernel, limits,
        order, page, plan, scan, schema
    );
}
