//! A reader for Thrift's compact protocol.
//!
//! A struct is read by a loop over [`Reader::field`] that matches on the id *and* the wire type,
//! so that a known id of the wrong type is skipped like an unknown one.
//!
//! For example, `15 04 28 01 78 00` is a struct whose field 1 is the integer 2 and whose field 3 is
//! the string "x". A field's first byte has the step from the last id in its high four bits and the
//! type in its low four, integers are zigzag varints, and a zero byte ends the struct.
//!
//! <https://github.com/apache/thrift/blob/master/doc/specs/thrift-compact-protocol.md>

mod skip;

use crate::buffer::{Cursor, ENDS_EARLY};
use crate::error::{Result, corrupt};

/// The type of a field or an element, as it is encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wire {
    True,
    False,
    Byte,
    /// Of 16, 32 or 64 bits, which are encoded alike.
    Int,
    Double,
    Binary,
    /// Or a set.
    List,
    Map,
    Struct,
    Uuid,
    Invalid,
}

impl Wire {
    #[inline]
    fn of(nibble: u8) -> Self {
        use Wire::*;
        const BY_NIBBLE: [Wire; 16] = [
            Invalid, True, False, Byte, Int, Int, Int, Double, Binary, List, List, Map, Struct,
            Uuid, Invalid, Invalid,
        ];
        BY_NIBBLE[usize::from(nibble & 15)]
    }

    /// In a collection a boolean takes a byte. In a struct the type is the value.
    fn as_element(self) -> Self {
        if matches!(self, Self::True | Self::False) { Self::Byte } else { self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Reader<'a> {
    cursor: Cursor<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], position: usize) -> Self {
        Self { cursor: Cursor::new(bytes, position) }
    }

    pub fn position(&self) -> usize {
        self.cursor.position()
    }

    /// The type of the struct's next field, whose id replaces `id`. Start with an id of zero.
    #[inline]
    pub fn field(&mut self, id: &mut i16) -> Result<Option<Wire>> {
        let header = self.cursor.byte()?;
        if header == 0 {
            return Ok(None);
        }
        *id = match header >> 4 {
            0 => self.cursor.zigzag()? as i16,
            delta => id.wrapping_add(delta.into()),
        };
        Ok(Some(Wire::of(header)))
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.cursor.byte()
    }

    pub fn i64(&mut self) -> Result<i64> {
        self.cursor.zigzag()
    }

    pub fn f64(&mut self) -> Result<f64> {
        self.cursor.array().map(f64::from_le_bytes)
    }

    pub fn i32(&mut self) -> Result<i32> {
        self.i64()?.try_into().map_err(|_| corrupt!("A number in the metadata is beyond 32 bits."))
    }

    /// An `i32` that must not be negative.
    pub fn size(&mut self) -> Result<usize> {
        self.i32()?.try_into().map_err(|_| corrupt!("A count or size in the metadata is negative."))
    }

    /// An `i64` that must not be negative.
    pub fn long_size(&mut self) -> Result<u64> {
        self.i64()?.try_into().map_err(|_| corrupt!("A count or size in the metadata is negative."))
    }

    pub fn binary(&mut self) -> Result<&'a [u8]> {
        let length = self.cursor.count()?;
        self.cursor.take(length)
    }

    /// Opens a list and returns its length, which is at most the bytes left. A list of another
    /// type is skipped, and counts as empty. Booleans are `Byte`s, where 1 is true.
    pub fn list(&mut self, expected: Wire) -> Result<usize> {
        let (element, count) = self.list_header()?;
        if element == expected {
            return Ok(count);
        }
        (0..count).try_for_each(|_| self.skip(element))?;
        Ok(0)
    }

    #[inline]
    fn list_header(&mut self) -> Result<(Wire, usize)> {
        let header = self.cursor.byte()?;
        let count = if header >> 4 == 15 { self.cursor.count()? } else { usize::from(header >> 4) };
        if count > self.cursor.rest().len() {
            return Err(ENDS_EARLY);
        }
        Ok((Wire::of(header).as_element(), count))
    }

    /// Reads a union whose members' content is of no interest, and returns the member's id.
    pub fn member(&mut self) -> Result<i16> {
        let mut id = 0;
        while let Some(wire) = self.field(&mut id)? {
            self.skip(wire)?;
        }
        Ok(id)
    }

    pub fn skip(&mut self, wire: Wire) -> Result<()> {
        let length = skip::measure(self.cursor.rest(), wire)?;
        self.cursor.take(length).map(drop)
    }
}
