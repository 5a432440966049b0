//! The intrinsics under which kernels are fuzzed natively, against the real ones.

#[allow(unsafe_code, dead_code, reason = "loads and stores are those of `core::ptr`")]
#[path = "../fuzz/kernels/src/wasm32.rs"]
mod emulated;

use core::arch::wasm32 as real;
use fastrand::Rng;

fn to_vector(bytes: [u8; 16]) -> real::v128 {
    let [low, high] = bytemuck::cast(bytes);
    real::u64x2(low, high)
}

fn to_bytes(vector: real::v128) -> [u8; 16] {
    bytemuck::cast([real::u64x2_extract_lane::<0>(vector), real::u64x2_extract_lane::<1>(vector)])
}

/// Evaluates each call with both sets of intrinsics, in which the named bytes are vectors.
macro_rules! assert_same {
    ([$a:ident, $b:ident, $c:ident] $($call:expr;)*) => {$({
        let expected: [u8; 16] = {
            use real::*;
            let [$a, $b, $c] = [$a, $b, $c].map(to_vector);
            _ = ($a, $b, $c);
            to_bytes($call)
        };
        use emulated::*;
        let [$a, $b, $c] = [$a, $b, $c].map(v128);
        _ = ($a, $b, $c);
        assert_eq!($call.0, expected, stringify!($call));
    })*};
}

tests! {
    fn equals_the_real_intrinsics() {
        let mut rng = Rng::with_seed(1);
        // Every pair of bytes meets in some lane.
        for first in (0..=u16::MAX).step_by(16) {
            let a = [(first >> 8) as u8; 16];
            let b: [u8; 16] = core::array::from_fn(|lane| first as u8 + lane as u8);
            let (c, byte) = (rng.u128(..).to_le_bytes(), rng.u8(..));
            assert_same! {
                [a, b, c]
                v128_and(a, b);
                v128_or(a, b);
                v128_bitselect(a, b, c);
                u8x16_splat(byte);
                u8x16_add(a, b);
                u8x16_sub(a, b);
                u8x16_sub_sat(a, b);
                u8x16_min(a, b);
                u8x16_max(a, b);
                u8x16_eq(a, b);
                u8x16_swizzle(c, b);
                i8x16_swizzle(c, b);
                u8x16_shuffle::<0, 16, 31, 15, 2, 18, 3, 3, 9, 20, 5, 27, 6, 22, 7, 1>(c, b);
                u16x8_shr(c, byte.into());
            }
        }
    }
}
