//! Files from arrow-rs and pages from the reference compressors, read back. Native only.
#![cfg(not(target_arch = "wasm32"))]

#[path = "../support/mod.rs"]
mod support;

mod arrays;
mod cells;
mod codecs;
mod decimals;
mod files;
mod round_trip;
mod schemas;
mod stored_schema;
