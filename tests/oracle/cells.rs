//! Arrays as plain values, which are equal however the arrays lay them out.

use arrow_array::Array;
use arrow_array::cast::AsArray;
use arrow_array::types::{Decimal32Type, Decimal64Type};
use arrow_schema::DataType;

#[derive(Debug, PartialEq)]
pub enum Cell {
    Null,
    Bytes(Vec<u8>),
    /// A list's elements, or a struct's fields.
    Group(Vec<Cell>),
}

pub fn cells(array: &dyn Array) -> Vec<Cell> {
    (0..array.len()).map(|slot| cell(array, slot)).collect()
}

fn cell(array: &dyn Array, slot: usize) -> Cell {
    use DataType::*;
    let bytes = |value: &[u8]| Cell::Bytes(value.into());
    let decimal = |value: i128| bytes(&value.to_le_bytes());
    match array.data_type() {
        _ if array.is_null(slot) => Cell::Null,
        Null => Cell::Null,
        Boolean => bytes(&[array.as_boolean().value(slot).into()]),
        Utf8 => bytes(array.as_string::<i32>().value(slot).as_ref()),
        LargeUtf8 => bytes(array.as_string::<i64>().value(slot).as_ref()),
        Utf8View => bytes(array.as_string_view().value(slot).as_ref()),
        Binary => bytes(array.as_binary::<i32>().value(slot)),
        LargeBinary => bytes(array.as_binary::<i64>().value(slot)),
        BinaryView => bytes(array.as_binary_view().value(slot)),
        FixedSizeBinary(_) => bytes(array.as_fixed_size_binary().value(slot)),
        Decimal32(..) => decimal(array.as_primitive::<Decimal32Type>().value(slot).into()),
        Decimal64(..) => decimal(array.as_primitive::<Decimal64Type>().value(slot).into()),
        Dictionary(..) => {
            let array = array.as_dictionary::<arrow_array::types::Int32Type>();
            cell(array.values(), array.key(slot).unwrap())
        }
        List(_) => Cell::Group(cells(&array.as_list::<i32>().value(slot))),
        LargeList(_) => Cell::Group(cells(&array.as_list::<i64>().value(slot))),
        FixedSizeList(..) => Cell::Group(cells(&array.as_fixed_size_list().value(slot))),
        Map(..) => Cell::Group(cells(&array.as_map().value(slot))),
        Struct(_) => {
            Cell::Group(array.as_struct().columns().iter().map(|it| cell(it, slot)).collect())
        }
        primitive => {
            let (data, width) = (array.to_data(), primitive.primitive_width().unwrap());
            bytes(&data.buffers()[0][(data.offset() + slot) * width..][..width])
        }
    }
}
