use crate::buffer::Layout;
use crate::format::TimeUnit;
use alloc::string::String;
use core::fmt;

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
    Date32,
    Time(TimeUnit),
    /// An empty zone is none.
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
    /// Booleans take a byte each until they leave.
    pub fn layout(&self) -> Layout {
        Layout::Fixed(match *self {
            Self::Utf8 | Self::Binary => return Layout::Variable,
            Self::Null | Self::Boolean => 1,
            Self::Int { bits, .. } | Self::Float { bits } => usize::from(bits / 8),
            Self::Decimal { bits, .. } => usize::from(bits / 8),
            Self::Date32 | Self::Time(TimeUnit::Second | TimeUnit::Milli) => 4,
            Self::Time(_) | Self::Timestamp { .. } | Self::Duration(_) => 8,
            Self::FixedSizeBinary(width) => width,
        })
    }
}

impl fmt::Display for DataType {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let symbol = |unit: &TimeUnit| ["s", "ms", "us", "ns"][*unit as usize];
        match self {
            Self::Null => out.write_str("null"),
            Self::Boolean => out.write_str("bool"),
            Self::Int { bits, is_signed: true } => write!(out, "int{bits}"),
            Self::Int { bits, is_signed: false } => write!(out, "uint{bits}"),
            Self::Float { bits } => write!(out, "float{bits}"),
            Self::Decimal { bits, precision, scale } => {
                write!(out, "decimal{bits}({precision}, {scale})")
            }
            Self::Date32 => out.write_str("date32"),
            Self::Time(unit) => {
                write!(out, "time{}[{}]", self.layout().slot_bytes() * 8, symbol(unit))
            }
            Self::Timestamp { unit, zone } if zone.is_empty() => {
                write!(out, "timestamp[{}]", symbol(unit))
            }
            Self::Timestamp { unit, zone } => write!(out, "timestamp[{}, {zone}]", symbol(unit)),
            Self::Duration(unit) => write!(out, "duration[{}]", symbol(unit)),
            Self::Utf8 => out.write_str("utf8"),
            Self::Binary => out.write_str("binary"),
            Self::FixedSizeBinary(width) => write!(out, "fixed_size_binary[{width}]"),
        }
    }
}
