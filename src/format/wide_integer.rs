//! Integers of 16 or 32 bytes, in little-endian two's complement as Arrow has them.

#[inline]
pub fn from_i128<const WIDTH: usize>(value: i128) -> [u8; WIDTH] {
    let mut bytes = [if value < 0 { 0xff } else { 0 }; WIDTH];
    bytes[..16].copy_from_slice(&value.to_le_bytes());
    bytes
}

/// From Parquet's form for decimals, which can have any length. `None` if it does not fit.
#[inline]
pub fn from_big_endian<const WIDTH: usize>(value: &[u8]) -> Option<[u8; WIDTH]> {
    let (excess, digits) = value.split_at(value.len().saturating_sub(WIDTH));
    let sign = sign_byte(digits);
    let mut bytes = [sign; WIDTH];
    bytes.iter_mut().zip(digits.iter().rev()).for_each(|(to, &from)| *to = from);
    excess.iter().all(|&byte| byte == sign).then_some(bytes)
}

/// The byte that extends a big-endian integer. Some writers store zero as no bytes.
#[inline]
pub fn sign_byte(value: &[u8]) -> u8 {
    value.first().map_or(0, |&first| (first as i8 >> 7) as u8)
}
