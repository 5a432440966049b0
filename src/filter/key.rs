//! A key is a value as bytes that sort in its column's order, so that one comparison serves all
//! types. `src/js/file/footer/keys.ts` reads and writes the same form.
//!
//! For strings and binary it is the value itself. Anything else is an integer, its *ordinal*,
//! stored as 32 big-endian bytes after adding 2^255. A float's ordinal is the magnitude bits of
//! its `f64`, negated if the sign is set, which makes the two zeros equal.

use crate::error::{Result, fault};
use crate::format::{PhysicalType, TimeUnit, int96, wide_integer};
use crate::kernel::bits::load_word;
use crate::schema::{DataType, Leaf};
use alloc::vec::Vec;
use core::ops::Deref;

#[derive(Clone, Copy)]
pub enum Key<'a> {
    Number([u8; 32]),
    Bytes(&'a [u8]),
}

impl Key<'_> {
    fn from_little_endian(mut bytes: [u8; 32]) -> Self {
        bytes.reverse();
        bytes[0] ^= 0x80;
        Self::Number(bytes)
    }

    pub fn from_ordinal(ordinal: i128) -> Self {
        Self::from_little_endian(wide_integer::from_i128(ordinal))
    }
}

/// The ordinal of a numeric key. One beyond 128 bits saturates.
pub fn ordinal(key: &[u8]) -> i128 {
    let (&[high, low], _) = key.as_chunks() else { return 0 };
    let (high, low) = (i128::from_be_bytes(high) ^ i128::MIN, i128::from_be_bytes(low));
    match high {
        _ if high == low >> 127 => low,
        ..0 => i128::MIN,
        _ => i128::MAX,
    }
}

impl Deref for Key<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Number(bytes) => bytes,
            Self::Bytes(bytes) => bytes,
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

    /// `None` for NaN, and for a decimal of no bytes or of over 256 bits: see [`decimal_key`].
    pub fn key(self, value: &[u8]) -> Option<Key<'_>> {
        let word = load_word(value, 0);
        Some(Key::from_ordinal(match self {
            Self::Bytes => return Some(Key::Bytes(value)),
            // As a bound, no bytes can also mean that the writer had none to give.
            Self::BigEndianDecimal if value.is_empty() => return None,
            Self::BigEndianDecimal => {
                return wide_integer::from_big_endian(value).map(Key::from_little_endian);
            }
            Self::Int96 => int96::to_unit(value, TimeUnit::Nano),
            Self::Integer { bits, is_signed: true } => {
                ((word << (64 - bits)) as i64 >> (64 - bits)).into()
            }
            Self::Integer { bits, is_signed: false } => (word << (64 - bits) >> (64 - bits)).into(),
            Self::Float { bits: 16 } => float_ordinal(widen_half(word as u16))?.into(),
            Self::Float { bits: 32 } => float_ordinal(f32::from_bits(word as u32).into())?.into(),
            Self::Float { .. } => float_ordinal(f64::from_bits(word))?.into(),
        }))
    }
}

/// The key of a big-endian decimal in a page. One of over 256 bits gets the first or the last key.
/// So does a literal of that size, and if one of `edges` has the same key, their order is unknown.
pub fn decimal_key(value: &[u8], edges: &[Vec<u8>]) -> Result<Key<'static>> {
    if let Some(bytes) = wide_integer::from_big_endian(value) {
        return Ok(Key::from_little_endian(bytes));
    }
    let key = [!wide_integer::sign_byte(value); 32];
    if [edges.first(), edges.last()].into_iter().flatten().any(|edge| *edge == key) {
        return Err(fault!(
            OutOfRange,
            "A filter cannot compare two decimals of over 256 bits. Read with decimal: 'string', and compare those."
        ));
    }
    Ok(Key::Number(key))
}

#[inline]
pub fn float_ordinal(value: f64) -> Option<i64> {
    let magnitude = value.abs().to_bits() as i64;
    (!value.is_nan()).then_some(if value < 0.0 { -magnitude } else { magnitude })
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
