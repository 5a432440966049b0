//! Steps over a value. This is most of the time that opening a large footer takes, so positions
//! are passed by value, and can run past the end until the next byte is looked at.

use super::Wire;
use crate::buffer::{Cursor, ENDS_EARLY};
use crate::error::{Result, corrupt, ensure};
use crate::kernel::bits::load_word;

/// Parquet's own structs nest less than ten deep.
const MAX_DEPTH: u32 = 32;

/// The length of the value that starts `bytes`. It can be more than they have.
#[inline(never)]
pub fn measure(bytes: &[u8], wire: Wire) -> Result<usize> {
    skip_value(bytes, 0, wire, 0)
}

#[inline(always)]
fn skip_value(bytes: &[u8], position: usize, wire: Wire, depth: u32) -> Result<usize> {
    match wire {
        Wire::Int => skip_varint(bytes, position),
        Wire::Binary => {
            let mut cursor = Cursor::new(bytes, position);
            let length = cursor.count()?;
            Ok(cursor.position() + length.min(bytes.len()))
        }
        Wire::True | Wire::False => Ok(position),
        Wire::Struct => skip_struct(bytes, position, depth + 1),
        _ => skip_other(bytes, position, wire, depth + 1),
    }
}

#[inline(always)]
fn skip_varint(bytes: &[u8], position: usize) -> Result<usize> {
    let last_bytes = !load_word(bytes, position) & 0x8080_8080_8080_8080;
    if last_bytes != 0 {
        return Ok(position + last_bytes.trailing_zeros() as usize / 8 + 1);
    }
    let mut cursor = Cursor::new(bytes, position);
    cursor.varint().map(|_| cursor.position())
}

#[inline(never)]
fn skip_struct(bytes: &[u8], mut position: usize, depth: u32) -> Result<usize> {
    ensure!(depth <= MAX_DEPTH, "The metadata nests too deep.");
    loop {
        let header = *bytes.get(position).ok_or(ENDS_EARLY)?;
        position += 1;
        if header < 16 {
            if header == 0 {
                return Ok(position);
            }
            position = skip_varint(bytes, position)?;
        }
        position = skip_value(bytes, position, Wire::of(header), depth)?;
    }
}

#[inline(never)]
fn skip_other(bytes: &[u8], position: usize, wire: Wire, depth: u32) -> Result<usize> {
    ensure!(depth <= MAX_DEPTH, "The metadata nests too deep.");
    let mut cursor = Cursor::new(bytes, position);
    let (types, count) = match wire {
        Wire::Byte => return Ok(position + 1),
        Wire::Double => return Ok(position + 8),
        Wire::Uuid => return Ok(position + 16),
        Wire::List => {
            let header = cursor.byte()?;
            (
                [header; 2],
                if header >> 4 == 15 { cursor.count()? } else { usize::from(header >> 4) },
            )
        }
        Wire::Map => {
            let pairs = cursor.count()?;
            let types = if pairs > 0 { cursor.byte()? } else { 0 };
            ([types >> 4, types], pairs.saturating_mul(2))
        }
        _ => return Err(corrupt!("The metadata has a field of no Thrift type.")),
    };
    let mut position = cursor.position();
    for index in 0..count {
        // Every element takes a byte, so this ends the loop for a count that is only claimed.
        if position >= bytes.len() {
            return Err(ENDS_EARLY);
        }
        position = skip_value(bytes, position, Wire::of(types[index % 2]).as_element(), depth)?;
    }
    Ok(position)
}
