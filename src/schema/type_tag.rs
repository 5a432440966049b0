//! The members of the Type union in Arrow's flatbuffer schema.
//!
//! <https://github.com/apache/arrow/blob/main/format/Schema.fbs>

pub const NULL: u8 = 1;
pub const INT: u8 = 2;
pub const FLOAT: u8 = 3;
pub const BINARY: u8 = 4;
pub const UTF8: u8 = 5;
pub const BOOL: u8 = 6;
pub const DECIMAL: u8 = 7;
pub const DATE: u8 = 8;
pub const TIME: u8 = 9;
pub const TIMESTAMP: u8 = 10;
pub const LIST: u8 = 12;
pub const STRUCT: u8 = 13;
pub const FIXED_SIZE_BINARY: u8 = 15;
pub const FIXED_SIZE_LIST: u8 = 16;
pub const MAP: u8 = 17;
pub const DURATION: u8 = 18;

// Each with its large and view variants, which are read as the plain type.
pub const ANY_BINARY: [u8; 3] = [BINARY, 19, 23];
pub const ANY_UTF8: [u8; 3] = [UTF8, 20, 24];
pub const ANY_LIST: [u8; 4] = [LIST, 21, 25, 26];
