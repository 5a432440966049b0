//! Checks that strings are UTF-8, and repairs those that are not.

use crate::buffer::{Buffer, Layout, Values};
use crate::error::Result;
use crate::kernel;

/// Whether each value from index `first` on is UTF-8. It is if their concatenation is, and no value
/// starts inside a character, which is faster to check than each value alone.
pub fn is_utf8(values: &Values, first: usize) -> bool {
    let data = values.data();
    let is_inside_character =
        |start: usize| data.get(start).is_some_and(|byte| byte & 0xc0 == 0x80);
    let text = match values.layout() {
        Layout::Fixed(width) => &data[first * width..],
        Layout::Variable => &data[values.offsets()[first] as usize..],
    };
    if kernel::is_ascii(text) {
        return true;
    }
    let splits_character = match values.layout() {
        Layout::Fixed(width) => {
            (first..values.len()).any(|index| is_inside_character(index * width))
        }
        Layout::Variable => {
            values.offsets()[first..].iter().any(|&start| is_inside_character(start as usize))
        }
    };
    !splits_character && kernel::utf8::is_valid(text)
}

/// Whether the values can serve as Arrow strings as they are.
pub fn is_string_array(values: &Values) -> bool {
    values.layout() == Layout::Variable && is_utf8(values, 0)
}

/// Appends the values to `out`, with U+FFFD for each sequence that is not UTF-8, exactly as
/// `TextDecoder` puts it: <https://encoding.spec.whatwg.org/#utf-8-decoder>.
#[inline(never)]
pub fn replace_invalid(values: &Values, out: &mut Values) -> Result<()> {
    let mut text = Buffer::default();
    for value in values.iter() {
        text.clear();
        for chunk in value.utf8_chunks() {
            text.extend(chunk.valid().as_bytes())?;
            if !chunk.invalid().is_empty() {
                text.extend("\u{fffd}".as_bytes())?;
            }
        }
        out.push(&text)?;
    }
    Ok(())
}
