//! All the SIMD128 that the decoder uses, and its scalar twin.

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
pub use scalar::*;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub use simd128::*;

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
mod scalar {
    use core::array::from_fn;

    pub type Vector = [u8; 16];

    /// The bits of `ones` where `mask` is set, and those of `zeros` elsewhere.
    pub fn bitselect(ones: Vector, zeros: Vector, mask: Vector) -> Vector {
        let [ones, zeros, mask] = [ones, zeros, mask].map(u128::from_le_bytes);
        (ones & mask | zeros & !mask).to_le_bytes()
    }

    /// The bytes at `indices`, which are below 16.
    pub fn swizzle(bytes: Vector, indices: Vector) -> Vector {
        from_fn(|lane| bytes[usize::from(indices[lane])])
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128 {
    pub use core::arch::wasm32::{
        i8x16_swizzle as swizzle, v128 as Vector, v128_bitselect as bitselect,
    };
}
