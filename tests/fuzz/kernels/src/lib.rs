//! Runs SIMD128 kernels natively, where libFuzzer and AddressSanitizer work.
//!
//! A target includes a kernel's own files and says `extern crate marquetry_fuzz_kernels as core`.
//! This crate is `core` with an emulated `arch::wasm32`, so the kernel needs no change.

pub use core::*;

mod check;
#[path = "wasm32.rs"]
pub mod emulation;

pub use check::check;

pub mod arch {
    pub use crate::emulation as wasm32;
}
