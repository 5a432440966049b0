//! A leaf's Arrow type, from its physical type and its annotation.
//!
//! <https://github.com/apache/parquet-format/blob/master/LogicalTypes.md>

use super::DataType;
use crate::buffer::Layout;
use crate::error::{Result, ensure};
use crate::format::{LogicalType, PhysicalType, SchemaElement, TimeUnit};
use alloc::string::String;

const MAX_DIGITS_128: i32 = 38;
const MAX_DIGITS_256: i32 = 76;

/// A column of the Parquet schema, as `ColumnDescriptor` is in arrow-rs.
#[derive(Clone, Debug)]
pub struct Leaf {
    /// Its index among the footer's schema elements.
    pub element: usize,
    pub physical: PhysicalType,
    /// Of its physical values, with booleans a byte each.
    pub layout: Layout,
    /// From the Parquet schema alone. The stored Arrow schema and the type options change only
    /// the type of the leaf's `Field`.
    pub data_type: DataType,
    /// Whether the annotation was understood, and the type has an order.
    pub is_ordered: bool,
    pub max_repetition: u8,
    pub max_definition: u8,
}

pub fn layout(element: &SchemaElement, physical: PhysicalType) -> Result<Layout> {
    Ok(Layout::Fixed(match physical {
        PhysicalType::Boolean => 1,
        PhysicalType::Int32 | PhysicalType::Float => 4,
        PhysicalType::Int64 | PhysicalType::Double => 8,
        PhysicalType::Int96 => 12,
        PhysicalType::ByteArray => return Ok(Layout::Variable),
        PhysicalType::FixedLenByteArray => {
            ensure!(element.type_length > 0, "A column of fixed-length values has no length.");
            element.type_length as usize
        }
    }))
}

/// The type of a column without an annotation.
pub fn plain_type(physical: PhysicalType, layout: Layout) -> DataType {
    match physical {
        PhysicalType::Boolean => DataType::Boolean,
        PhysicalType::Int32 => DataType::Int { bits: 32, is_signed: true },
        PhysicalType::Int64 => DataType::Int { bits: 64, is_signed: true },
        PhysicalType::Int96 => DataType::Timestamp { unit: TimeUnit::Micro, zone: String::new() },
        PhysicalType::Float => DataType::Float { bits: 32 },
        PhysicalType::Double => DataType::Float { bits: 64 },
        PhysicalType::ByteArray => DataType::Binary,
        PhysicalType::FixedLenByteArray => DataType::FixedSizeBinary(layout.slot_bytes()),
    }
}

/// `None` if the annotation is unknown, or does not suit the physical type.
pub fn annotated_type(
    logical: &LogicalType,
    physical: PhysicalType,
    layout: Layout,
) -> Option<DataType> {
    use LogicalType as L;
    use PhysicalType::{ByteArray, FixedLenByteArray, Int32, Int64};
    let width = layout.slot_bytes();
    Some(match (logical, physical) {
        (L::Unknown, _) => DataType::Null,
        // Text on fixed-length bytes is against the specification, but DuckDB reads it.
        (L::String | L::Enum | L::Json, ByteArray | FixedLenByteArray) => DataType::Utf8,
        (L::Bson | L::Geometry { .. } | L::Geography { .. }, ByteArray) => DataType::Binary,
        (&L::Decimal { precision, scale }, Int32 | Int64 | ByteArray | FixedLenByteArray)
            if precision > 0 =>
        {
            let bits = if precision > MAX_DIGITS_128 { 256 } else { 128 };
            // Parquet sets no largest precision, but Arrow does.
            let precision = precision.min(MAX_DIGITS_256) as u8;
            DataType::Decimal { bits, precision, scale: scale.try_into().ok()? }
        }
        (L::Date, Int32) => DataType::Date32,
        (&L::Time(unit @ TimeUnit::Milli), Int32)
        | (&L::Time(unit @ (TimeUnit::Micro | TimeUnit::Nano)), Int64) => DataType::Time(unit),
        (&L::Timestamp { unit, is_utc }, Int64) => {
            DataType::Timestamp { unit, zone: if is_utc { "UTC" } else { "" }.into() }
        }
        (&L::Integer { bits: bits @ (8 | 16 | 32), is_signed }, Int32)
        | (&L::Integer { bits: bits @ 64, is_signed }, Int64) => DataType::Int { bits, is_signed },
        (L::Uuid, FixedLenByteArray) if width == 16 => DataType::FixedSizeBinary(16),
        (L::Float16, FixedLenByteArray) if width == 2 => DataType::Float { bits: 16 },
        _ => return None,
    })
}
