use crate::error::{Error, Result, corrupt};

/// The one error that more input could cure.
pub const ENDS_EARLY: Error = corrupt!("A page or a part of the metadata ends before its content.");

#[derive(Clone, Copy, Debug)]
pub struct Cursor<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Cursor<'a> {
    #[inline]
    pub fn new(bytes: &'a [u8], position: usize) -> Self {
        Self { bytes, position }
    }

    #[inline]
    pub fn position(&self) -> usize {
        self.position
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.position..).unwrap_or_default()
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8> {
        let byte = *self.bytes.get(self.position).ok_or(ENDS_EARLY)?;
        self.position += 1;
        Ok(byte)
    }

    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let taken = self.rest().get(..count).ok_or(ENDS_EARLY)?;
        self.position += count;
        Ok(taken)
    }

    #[inline]
    pub fn array<const LEN: usize>(&mut self) -> Result<[u8; LEN]> {
        let taken = *self.rest().first_chunk().ok_or(ENDS_EARLY)?;
        self.position += LEN;
        Ok(taken)
    }

    /// A little-endian `u32`.
    #[inline]
    pub fn length(&mut self) -> Result<usize> {
        Ok(u32::from_le_bytes(self.array()?) as usize)
    }

    /// Seven bits a byte, the lowest first.
    #[inline(always)]
    pub fn varint(&mut self) -> Result<u64> {
        let first = self.byte()?;
        if first < 0x80 {
            return Ok(first.into());
        }
        // By value, so that a cursor in a hot loop can stay in registers.
        let (value, length) = long_varint(first, self.rest())?;
        self.position += length;
        Ok(value)
    }

    /// A varint that is a count or a size. One beyond `usize` saturates, and so fails later checks.
    #[inline]
    pub fn count(&mut self) -> Result<usize> {
        Ok(self.varint()?.try_into().unwrap_or(usize::MAX))
    }

    #[inline]
    pub fn zigzag(&mut self) -> Result<i64> {
        let value = self.varint()?;
        Ok((value >> 1) as i64 ^ -((value & 1) as i64))
    }
}

/// Also returns how many bytes of `rest` it took.
#[inline(never)]
fn long_varint(first: u8, rest: &[u8]) -> Result<(u64, usize)> {
    let mut value = u64::from(first & 0x7f);
    for length in 1..10 {
        let byte = *rest.get(length - 1).ok_or(ENDS_EARLY)?;
        value |= u64::from(byte & 0x7f) << (7 * length);
        if byte < 0x80 {
            return Ok((value, length));
        }
    }
    Err(corrupt!("A variable-length integer has more than ten bytes."))
}
