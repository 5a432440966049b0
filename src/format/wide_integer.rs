//! Integers of 16 or 32 bytes, in little-endian two's complement as Arrow has them.

use crate::error::{Result, ensure};

#[inline]
pub fn from_i128<const WIDTH: usize>(value: i128) -> [u8; WIDTH] {
    let mut bytes = [if value < 0 { 0xff } else { 0 }; WIDTH];
    bytes[..16].copy_from_slice(&value.to_le_bytes());
    bytes
}

/// Parquet's form for decimals, which can have any length.
#[inline]
pub fn from_big_endian<const WIDTH: usize>(value: &[u8]) -> Result<[u8; WIDTH]> {
    let (excess, digits) = value.split_at(value.len().saturating_sub(WIDTH));
    let sign = digits.first().map(|&first| (first as i8 >> 7) as u8);
    ensure!(
        sign.is_some() && excess.iter().all(|&byte| Some(byte) == sign),
        "A decimal has no bytes, or more digits than its type can hold."
    );
    let mut bytes = [sign.unwrap_or(0); WIDTH];
    bytes.iter_mut().zip(digits.iter().rev()).for_each(|(to, &from)| *to = from);
    Ok(bytes)
}
