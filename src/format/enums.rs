//! Parquet's enumerations. Codecs and encodings are open: an unknown one fails only when used.

use crate::error::{Result, corrupt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PhysicalType {
    Boolean,
    Int32,
    Int64,
    Int96,
    Float,
    Double,
    ByteArray,
    FixedLenByteArray,
}

impl PhysicalType {
    pub fn from_id(id: usize) -> Result<Self> {
        use PhysicalType::*;
        let all = [Boolean, Int32, Int64, Int96, Float, Double, ByteArray, FixedLenByteArray];
        all.get(id).copied().ok_or(corrupt!("A column has an unknown physical type."))
    }

    pub fn name(self) -> &'static str {
        [
            "BOOLEAN",
            "INT32",
            "INT64",
            "INT96",
            "FLOAT",
            "DOUBLE",
            "BYTE_ARRAY",
            "FIXED_LEN_BYTE_ARRAY",
        ][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Codec(pub usize);

#[allow(dead_code, reason = "a build can leave any codec out")]
impl Codec {
    pub const UNCOMPRESSED: Self = Self(0);
    pub const SNAPPY: Self = Self(1);
    pub const GZIP: Self = Self(2);
    pub const LZO: Self = Self(3);
    pub const BROTLI: Self = Self(4);
    pub const LZ4: Self = Self(5);
    pub const ZSTD: Self = Self(6);
    pub const LZ4_RAW: Self = Self(7);

    pub fn name(self) -> &'static str {
        let names = ["UNCOMPRESSED", "SNAPPY", "GZIP", "LZO", "BROTLI", "LZ4", "ZSTD", "LZ4_RAW"];
        names.get(self.0).unwrap_or(&"UNKNOWN")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding(pub usize);

impl Encoding {
    pub const PLAIN: Self = Self(0);
    pub const PLAIN_DICTIONARY: Self = Self(2);
    pub const RLE: Self = Self(3);
    pub const BIT_PACKED: Self = Self(4);
    pub const DELTA_BINARY_PACKED: Self = Self(5);
    pub const DELTA_LENGTH_BYTE_ARRAY: Self = Self(6);
    pub const DELTA_BYTE_ARRAY: Self = Self(7);
    pub const RLE_DICTIONARY: Self = Self(8);
    pub const BYTE_STREAM_SPLIT: Self = Self(9);
    pub const ALP: Self = Self(10);

    pub fn is_dictionary(self) -> bool {
        self == Self::PLAIN_DICTIONARY || self == Self::RLE_DICTIONARY
    }

    pub fn name(self) -> &'static str {
        let names = [
            "PLAIN",
            "UNKNOWN",
            "PLAIN_DICTIONARY",
            "RLE",
            "BIT_PACKED",
            "DELTA_BINARY_PACKED",
            "DELTA_LENGTH_BYTE_ARRAY",
            "DELTA_BYTE_ARRAY",
            "RLE_DICTIONARY",
            "BYTE_STREAM_SPLIT",
            "ALP",
        ];
        names.get(self.0).unwrap_or(&"UNKNOWN")
    }
}
