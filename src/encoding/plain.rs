//! PLAIN. Each function reads `count` values from `position`, and moves that on.

use crate::buffer::{Cursor, ENDS_EARLY, Layout, Values};
use crate::error::Result;
use crate::format::PhysicalType;
use crate::kernel;

/// How much room for strings is asked for at a time.
const STRING_ROOM: usize = 64 * 1024;

pub fn read(
    physical: PhysicalType,
    bytes: &[u8],
    position: &mut usize,
    count: usize,
    out: &mut Values,
) -> Result<()> {
    match out.layout() {
        _ if physical == PhysicalType::Boolean => read_booleans(bytes, position, count, out),
        Layout::Fixed(width) => {
            let values = Cursor::new(bytes, *position).take(count.saturating_mul(width))?;
            out.grow(count)?.copy_from_slice(values);
            *position += values.len();
            Ok(())
        }
        Layout::Variable => read_strings(bytes, position, count, out),
    }
}

/// Here the position counts bits.
fn read_booleans(bytes: &[u8], position: &mut usize, count: usize, out: &mut Values) -> Result<()> {
    if (*position + count).div_ceil(8) > bytes.len() {
        return Err(ENDS_EARLY);
    }
    kernel::unpack_bytes(bytes, *position, 1, out.grow(count)?, count);
    *position += count;
    Ok(())
}

fn read_strings(
    bytes: &[u8],
    position: &mut usize,
    mut count: usize,
    out: &mut Values,
) -> Result<()> {
    while count > 0 {
        let input = &bytes[*position..];
        let mut first = Cursor::new(input, 0);
        let first_length = first.length()?;
        first.take(first_length)?;
        let room = first_length.max(STRING_ROOM).min(input.len());
        let progress = kernel::split_prefixed(input, out.sink(count.min(input.len() / 4), room)?);
        out.commit(progress.strings);
        *position += progress.input_bytes;
        count -= progress.strings;
    }
    Ok(())
}
