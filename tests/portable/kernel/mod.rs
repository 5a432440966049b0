//! Each kernel against a naive version. One suite serves both twins.

/// Declares the tests once for each set of twins, which they call as `twin`.
macro_rules! twin_tests {
    ($($tests:tt)*) => {
        mod scalar {
            use super::*;
            use marquetry::internals::kernel::scalar as twin;
            tests! { $($tests)* }
        }
        // Not under `target_feature`: a wasm build without SIMD128 must fail, not skip.
        #[cfg(target_arch = "wasm32")]
        mod simd128 {
            use super::*;
            use marquetry::internals::kernel::simd128 as twin;
            tests! { $($tests)* }
        }
    };
}

mod blocks;
mod nulls;
mod strings;
mod unpack;

/// Bytes to spare after an input or output: none, too few for a vector, and plenty.
const SPARE: [usize; 3] = [0, 7, 64];
