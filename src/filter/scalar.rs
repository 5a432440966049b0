//! One value of a column in a form that can be compared: a literal, a bound or a sort key.
//! `src/js/file/filter/scalar.ts` is the other side.
//!
//! Strings and binary are their bytes. Every other value is an integer that is ordered as the
//! value is: a decimal without its scale, a time as its count, and a float as [`float_ordinal`].

use crate::buffer::{Layout, Values};
use crate::format::{PhysicalType, TimeUnit, int96, wide_integer};
use crate::kernel::bits::load_word;
use crate::schema::{DataType, Leaf};
use alloc::vec::Vec;
use core::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scalar<'a> {
    /// 256 bits, which the widest decimal needs.
    Integer {
        high: i128,
        low: u128,
    },
    Bytes(&'a [u8]),
}

impl From<i128> for Scalar<'_> {
    fn from(value: i128) -> Self {
        Self::Integer { high: value >> 127, low: value as u128 }
    }
}

impl Scalar<'_> {
    /// NaN sorts above every number.
    pub const NAN: Self = Self::Integer { high: 0, low: i64::MAX as u128 };

    const MIN: Self = Self::Integer { high: i128::MIN, low: 0 };
    const MAX: Self = Self::Integer { high: i128::MAX, low: u128::MAX };

    /// Whether it may stand for a number that is further out.
    pub fn is_saturated(self) -> bool {
        self == Self::MIN || self == Self::MAX
    }

    /// An integer that is beyond 128 bits saturates.
    pub fn to_i128(self) -> i128 {
        match self {
            Self::Integer { high, low } if high == low as i128 >> 127 => low as i128,
            Self::Integer { high: ..0, .. } => i128::MIN,
            _ => i128::MAX,
        }
    }

    /// The least scalar above it. That of a string has a zero byte added, and lies in `buffer`.
    pub fn successor(self, buffer: &mut Vec<u8>) -> Option<Scalar<'_>> {
        Some(match self {
            Self::Integer { high, low } => Scalar::Integer {
                high: high.checked_add((low == u128::MAX).into())?,
                low: low.wrapping_add(1),
            },
            Self::Bytes(bytes) => {
                buffer.clear();
                buffer.extend(bytes.iter().chain(&[0]));
                Scalar::Bytes(buffer)
            }
        })
    }

    /// Passes on the bytes that [`Domain::decode`] reads.
    pub fn encode<T>(self, take: impl FnOnce(&[u8]) -> T) -> T {
        match self {
            Self::Integer { high, low } => {
                take([low.to_le_bytes(), high.to_le_bytes()].as_flattened())
            }
            Self::Bytes(bytes) => take(bytes),
        }
    }
}

/// How a column's physical values are ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    /// Only the low `bits` of a value count. Booleans are unsigned.
    Integer {
        bits: u8,
        is_signed: bool,
    },
    Float {
        bits: u8,
    },
    /// In nanoseconds.
    Int96,
    BigEndianDecimal,
    Bytes,
}

const UINT64: Domain = Domain::Integer { bits: 64, is_signed: false };

impl Domain {
    pub fn of(leaf: &Leaf) -> Self {
        match (&leaf.data_type, leaf.physical) {
            (&DataType::Int { bits, is_signed }, _) => Self::Integer { bits, is_signed },
            (&DataType::Float { bits }, _) => Self::Float { bits },
            (_, PhysicalType::Boolean) => Self::Integer { bits: 8, is_signed: false },
            (_, PhysicalType::Int32) => Self::Integer { bits: 32, is_signed: true },
            (_, PhysicalType::Int64) => Self::Integer { bits: 64, is_signed: true },
            (_, PhysicalType::Int96) => Self::Int96,
            (DataType::Decimal { .. }, _) => Self::BigEndianDecimal,
            _ => Self::Bytes,
        }
    }

    /// A minimum or a maximum, unless it is no use as one.
    pub fn bound(self, value: &[u8]) -> Option<Scalar<'_>> {
        Some(self.scalar(value)).filter(|&scalar| match self {
            Self::Float { .. } => scalar != Scalar::NAN,
            // No bytes can be a zero, or mean that the writer had no bound to give.
            Self::BigEndianDecimal => !value.is_empty() && !scalar.is_saturated(),
            _ => true,
        })
    }

    /// From a PLAIN value without its length. A decimal of over 256 bits saturates.
    pub fn scalar(self, value: &[u8]) -> Scalar<'_> {
        let word = load_word(value, 0);
        Scalar::from(match self {
            Self::Bytes => return Scalar::Bytes(value),
            Self::BigEndianDecimal => {
                let farthest =
                    if wide_integer::sign_byte(value) == 0 { Scalar::MAX } else { Scalar::MIN };
                return wide_integer::from_big_endian(value).map_or(farthest, from_wide);
            }
            Self::Int96 => int96::to_unit(value, TimeUnit::Nano),
            Self::Integer { bits, is_signed: true } => {
                ((word << (64 - bits)) as i64 >> (64 - bits)).into()
            }
            Self::Integer { bits, is_signed: false } => (word << (64 - bits) >> (64 - bits)).into(),
            Self::Float { bits: 16 } => float_ordinal(widen_half(word as u16)).into(),
            Self::Float { bits: 32 } => float_ordinal(f32::from_bits(word as u32).into()).into(),
            Self::Float { .. } => float_ordinal(f64::from_bits(word)).into(),
        })
    }

    /// From the form in which a scalar crosses to and from JavaScript. There an integer is 8 or 32
    /// bytes of little-endian two's complement.
    pub fn decode(self, bytes: &[u8]) -> Scalar<'_> {
        match bytes.try_into() {
            _ if self == Self::Bytes => Scalar::Bytes(bytes),
            Ok(wide) => from_wide(wide),
            Err(_) => i128::from(load_word(bytes, 0) as i64).into(),
        }
    }

    /// Whether different values always have different prefixes.
    pub fn has_exact_prefixes(self) -> bool {
        matches!(self, Self::Integer { .. } | Self::Float { .. })
    }

    /// What is subtracted from an integer, so that all those of the domain fit an `i64`.
    fn prefix_bias(self) -> i128 {
        if self == UINT64 { 1 << 63 } else { 0 }
    }

    /// Whether a literal lies below or above all that a prefix can stand for exactly.
    pub fn beyond_range(self, scalar: Scalar) -> Ordering {
        match self.has_exact_prefixes() {
            true => scalar.cmp(&self.of_exact_prefix(self.prefix(scalar))),
            false => Ordering::Equal,
        }
    }

    pub fn of_exact_prefix(self, prefix: i64) -> Scalar<'static> {
        (i128::from(prefix) + self.prefix_bias()).into()
    }

    /// A scalar cut to 64 bits so that it keeps its order: a smaller prefix means a smaller
    /// scalar. Searching and sorting compare prefixes, and scalars only to break a tie.
    pub fn prefix(self, scalar: Scalar) -> i64 {
        match scalar {
            Scalar::Bytes(bytes) => load_word(bytes, 0).swap_bytes() as i64 ^ i64::MIN,
            _ => {
                let integer = scalar.to_i128().saturating_sub(self.prefix_bias());
                integer.clamp(i64::MIN.into(), i64::MAX.into()) as i64
            }
        }
    }

    /// Fills `out` with the prefixes of the values from number `first` on.
    pub fn prefixes(self, values: &Values, first: usize, out: &mut [i64]) {
        fn map<T: Copy>(values: &[T], out: &mut [i64], prefix: impl Fn(T) -> i64) {
            out.iter_mut().zip(values).for_each(|(to, &from)| *to = prefix(from));
        }
        let data = values.data();
        match (self, values.layout().slot_bytes()) {
            (Self::Integer { bits: 64, .. }, _) => {
                let bias = self.prefix_bias() as i64;
                map(&data.typed::<i64>()[first..], out, |value| value ^ bias);
            }
            (Self::Integer { bits, is_signed }, 4) => {
                let (shift, mask) = (32 - bits, if is_signed { -1 } else { (1 << bits) - 1 });
                let extend = |value: i32| i64::from(value << shift >> shift) & mask;
                map(&data.typed::<i32>()[first..], out, extend);
            }
            (Self::Integer { .. }, _) => map(&data[first..], out, i64::from),
            (Self::Float { bits: 64 }, _) => map(&data.typed()[first..], out, float_ordinal),
            (Self::Float { bits: 32 }, _) => {
                map(&data.typed::<f32>()[first..], out, |value| float_ordinal(value.into()));
            }
            (Self::BigEndianDecimal, width @ ..=8) if values.layout() != Layout::Variable => {
                for (prefix, index) in out.iter_mut().zip(first..) {
                    *prefix = load_word(data.padded(), index * width).swap_bytes() as i64
                        >> (64 - 8 * width);
                }
            }
            _ => {
                for (prefix, index) in out.iter_mut().zip(first..) {
                    *prefix = self.prefix(self.scalar(values.get(index)));
                }
            }
        }
    }
}

fn from_wide(bytes: [u8; 32]) -> Scalar<'static> {
    let [low, high]: [[u8; 16]; 2] = bytemuck::cast(bytes);
    Scalar::Integer { high: i128::from_le_bytes(high), low: u128::from_le_bytes(low) }
}

/// The bits of a float's magnitude, negated if it is negative. So the two zeros are equal.
#[inline]
fn float_ordinal(value: f64) -> i64 {
    let (magnitude, sign) = (value.abs().to_bits() as i64, value.to_bits() as i64 >> 63);
    if value.is_nan() { i64::MAX } else { (magnitude ^ sign) - sign }
}

fn widen_half(bits: u16) -> f64 {
    let (exponent, fraction) = (bits >> 10 & 31, f64::from(bits & 1023));
    let magnitude = match exponent {
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        0 => fraction / f64::from(1 << 24),
        _ => (1024.0 + fraction) * f64::from(1 << exponent) / f64::from(1 << 25),
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}
