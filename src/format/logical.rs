//! Logical types, and the converted types that came before them.
//!
//! <https://github.com/apache/parquet-format/blob/master/LogicalTypes.md>

use super::text;
use crate::error::Result;
use crate::thrift::{Reader, Wire};
use alloc::string::String;

/// In the order of Arrow's enumeration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeUnit {
    Second,
    Milli,
    Micro,
    Nano,
}

impl TimeUnit {
    pub fn per_day(self) -> i64 {
        86_400 * 1000i64.pow(self as u32)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LogicalType {
    String,
    Map,
    List,
    Enum,
    Decimal {
        precision: i32,
        scale: i32,
    },
    Date,
    Time(TimeUnit),
    Timestamp {
        unit: TimeUnit,
        is_utc: bool,
    },
    Interval,
    Integer {
        bits: u8,
        is_signed: bool,
    },
    /// Every value is null.
    Unknown,
    Json,
    Bson,
    Uuid,
    Float16,
    Variant,
    Geometry {
        crs: String,
    },
    Geography {
        crs: String,
        algorithm: i32,
    },
    File,
    /// Newer than this reader.
    Unrecognised,
}

/// The first two fields of a member of the union, which are all that any member has.
#[derive(Default)]
struct Parameters<'a> {
    numbers: [i32; 2],
    text: &'a [u8],
}

impl<'a> Parameters<'a> {
    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let mut parameters = Self::default();
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            let number = &mut parameters.numbers[usize::from(id == 2)];
            match (id, wire) {
                (1 | 2, Wire::Int) => *number = reader.i32()?,
                (1 | 2, Wire::Byte) => *number = reader.byte()?.into(),
                (1 | 2, Wire::True) => *number = 1,
                (2, Wire::Struct) => *number = reader.member()?.into(),
                (1, Wire::Binary) => parameters.text = reader.binary()?,
                _ => reader.skip(wire)?,
            }
        }
        Ok(parameters)
    }
}

impl LogicalType {
    /// `None` for a union without a member.
    pub(super) fn read(reader: &mut Reader) -> Result<Option<Self>> {
        let mut logical = None;
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            logical = Some(if wire == Wire::Struct && (1..=19).contains(&id) {
                Self::from_member(id, &Parameters::read(reader)?)
            } else {
                reader.skip(wire)?;
                Self::Unrecognised
            });
        }
        Ok(logical)
    }

    fn from_member(id: i16, parameters: &Parameters) -> Self {
        let [first, second] = parameters.numbers;
        let unit = match second {
            1 => Some(TimeUnit::Milli),
            2 => Some(TimeUnit::Micro),
            3 => Some(TimeUnit::Nano),
            _ => None,
        };
        match (id, unit) {
            (1, _) => Self::String,
            (2, _) => Self::Map,
            (3, _) => Self::List,
            (4, _) => Self::Enum,
            (5, _) => Self::Decimal { precision: second, scale: first },
            (6, _) => Self::Date,
            (7, Some(unit)) => Self::Time(unit),
            (8, Some(unit)) => Self::Timestamp { unit, is_utc: first == 1 },
            (10, _) => Self::Integer { bits: first as u8, is_signed: second == 1 },
            (11, _) => Self::Unknown,
            (12, _) => Self::Json,
            (13, _) => Self::Bson,
            (14, _) => Self::Uuid,
            (15, _) => Self::Float16,
            (16, _) => Self::Variant,
            (17, _) => Self::Geometry { crs: text(parameters.text) },
            (18, _) => Self::Geography { crs: text(parameters.text), algorithm: second },
            (19, _) => Self::File,
            _ => Self::Unrecognised,
        }
    }

    pub(super) fn from_converted(id: i32, precision: i32, scale: i32) -> Self {
        match id {
            0 => Self::String,
            // MAP_KEY_VALUE means MAP outside a map, and nothing inside one.
            1 | 2 => Self::Map,
            3 => Self::List,
            4 => Self::Enum,
            5 => Self::Decimal { precision, scale },
            6 => Self::Date,
            7 => Self::Time(TimeUnit::Milli),
            8 => Self::Time(TimeUnit::Micro),
            9 => Self::Timestamp { unit: TimeUnit::Milli, is_utc: true },
            10 => Self::Timestamp { unit: TimeUnit::Micro, is_utc: true },
            11..=14 => Self::Integer { bits: 8 << (id - 11), is_signed: false },
            15..=18 => Self::Integer { bits: 8 << (id - 15), is_signed: true },
            19 => Self::Json,
            20 => Self::Bson,
            21 => Self::Interval,
            _ => Self::Unrecognised,
        }
    }

    /// As the specification spells it.
    pub fn name(&self) -> Option<&'static str> {
        Some(match self {
            Self::String => "STRING",
            Self::Map => "MAP",
            Self::List => "LIST",
            Self::Enum => "ENUM",
            Self::Decimal { .. } => "DECIMAL",
            Self::Date => "DATE",
            Self::Time(_) => "TIME",
            Self::Timestamp { .. } => "TIMESTAMP",
            Self::Interval => "INTERVAL",
            Self::Integer { .. } => "INTEGER",
            Self::Unknown => "UNKNOWN",
            Self::Json => "JSON",
            Self::Bson => "BSON",
            Self::Uuid => "UUID",
            Self::Float16 => "FLOAT16",
            Self::Variant => "VARIANT",
            Self::Geometry { .. } => "GEOMETRY",
            Self::Geography { .. } => "GEOGRAPHY",
            Self::File => "FILE",
            Self::Unrecognised => return None,
        })
    }
}
