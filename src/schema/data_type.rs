//! <https://github.com/apache/arrow/blob/main/format/Schema.fbs>

use crate::buffer::Layout;
use crate::format::TimeUnit;
use alloc::string::String;

/// The Arrow type of a leaf.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DataType {
    Null,
    Boolean,
    Int {
        bits: u8,
        is_signed: bool,
    },
    Float {
        bits: u8,
    },
    Decimal {
        bits: u16,
        precision: u8,
        scale: u8,
    },
    /// Days since 1970.
    Date32,
    /// Milliseconds since 1970.
    Date64,
    Time(TimeUnit),
    /// An empty `zone` means a timestamp without a time zone.
    Timestamp {
        unit: TimeUnit,
        zone: String,
    },
    Duration(TimeUnit),
    Utf8,
    Binary,
    FixedSizeBinary(usize),
}

impl DataType {
    /// Booleans count as a byte each, since they are packed to bits only on output.
    pub fn layout(&self) -> Layout {
        Layout::Fixed(match *self {
            Self::Utf8 | Self::Binary => return Layout::Variable,
            Self::Null | Self::Boolean => 1,
            Self::Int { bits, .. } | Self::Float { bits } => usize::from(bits / 8),
            Self::Decimal { bits, .. } => usize::from(bits / 8),
            Self::Date32 | Self::Time(TimeUnit::Second | TimeUnit::Milli) => 4,
            Self::Date64 | Self::Time(_) | Self::Timestamp { .. } | Self::Duration(_) => 8,
            Self::FixedSizeBinary(width) => width,
        })
    }
}
