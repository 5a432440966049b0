//! Slices in, slices out, and no Parquet types.
//!
//! `scalar` and `simd128` hold twins: the same files, functions and results. The scalar one
//! explains the job. This module re-exports the set that suits the target.
#![allow(unsafe_code)]

pub mod bits;
pub mod crc;
pub mod gather;
#[allow(dead_code, unused_imports, reason = "a SIMD build calls only some of the twins")]
pub mod scalar;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub mod simd128;
mod strings;
pub mod utf8;
pub mod wide;
#[cfg(feature = "zstd-fast")]
pub mod zstd;

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
pub use scalar::*;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub use simd128::*;
pub use strings::StringSink;

/// Kernels that work in whole vectors are fastest with this many bytes to spare after their data.
pub const PADDING: usize = 128;
