//! Files from arrow-rs and pages from the reference compressors, read back.
//! The round trips also run as wasm, where they meet the SIMD128 kernels.

#[path = "../support/mod.rs"]
mod support;

mod arrays;
mod cells;
#[cfg(not(target_arch = "wasm32"))]
mod codecs;
mod decimals;
mod files;
mod queries;
mod round_trip;
mod schemas;
#[cfg(not(target_arch = "wasm32"))]
mod stored_schema;
