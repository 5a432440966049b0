//! The tests that run natively and as wasm, where they also meet the SIMD128 kernels.

/// Declares tests for the native harness and for wasm-bindgen's alike.
macro_rules! tests {
    ($(fn $name:ident() $body:block)*) => {$(
        #[cfg_attr(not(target_arch = "wasm32"), test)]
        #[cfg_attr(target_arch = "wasm32", wasm_bindgen_test::wasm_bindgen_test)]
        fn $name() $body
    )*};
}

#[path = "../support/mod.rs"]
mod support;

mod alp;
mod bits;
mod buffers;
mod crc;
mod dense;
#[cfg(target_arch = "wasm32")]
mod emulation;
mod fixed_lists;
mod flat;
mod geometry;
mod hybrid;
mod kernel;
mod known_pages;
mod patterns;
#[cfg(feature = "snappy-fast")]
mod snappy;
mod stream_split;
mod utf8;
mod workarounds;
mod zstandard;
