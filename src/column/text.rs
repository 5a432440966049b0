use crate::buffer::{Layout, Values};
use crate::kernel;

/// Whether each value from number `first` on is UTF-8. They are checked as one text.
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
