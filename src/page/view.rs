//! Where a data page's repetition levels, definition levels and values lie.

use crate::buffer::Cursor;
use crate::encoding::LevelDecoder;
use crate::error::Result;
use crate::format::Encoding;
use core::ops::Range;

/// A part of a page's body.
#[derive(Clone, Default)]
pub struct Section {
    /// Whether the range is of the decompressed bytes, and not of the stored ones.
    pub(super) is_decompressed: bool,
    pub(super) range: Range<usize>,
}

impl Section {
    pub fn byte_len(&self) -> usize {
        self.range.len()
    }
}

/// A data page of either version.
pub struct DataPage {
    pub level_count: usize,
    pub repetition: (Section, LevelDecoder),
    pub definition: (Section, LevelDecoder),
    pub values: Section,
    pub encoding: Encoding,
}

/// Takes one kind of levels off the front of a v1 page. `bytes` are those of `rest`.
pub(super) fn split_levels(
    rest: &mut Section,
    bytes: &[u8],
    encoding: Encoding,
    max_level: u8,
    count: usize,
) -> Result<(Section, LevelDecoder)> {
    let decoder = LevelDecoder::new(encoding, max_level)?;
    let mut cursor = Cursor::new(bytes, 0);
    let length = match decoder {
        LevelDecoder::Absent => 0,
        LevelDecoder::Rle(_) => cursor.length()?,
        LevelDecoder::BitPacked { width, .. } => (count as u64 * width as u64).div_ceil(8) as usize,
    };
    cursor.take(length)?;
    rest.range.start += cursor.position();
    let range = rest.range.start - length..rest.range.start;
    Ok((Section { range, ..*rest }, decoder))
}
