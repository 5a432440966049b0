//! Repetition and definition levels, in either of their encodings.

use super::HybridDecoder;
use crate::error::{Result, fault};
use crate::format::Encoding;

#[derive(Clone, Copy)]
pub enum LevelDecoder {
    /// The highest level is zero, so none are stored.
    Absent,
    Rle(HybridDecoder),
    /// The legacy BIT_PACKED, most significant bit first.
    BitPacked {
        width: usize,
        next: u64,
    },
}

impl LevelDecoder {
    pub fn width(max_level: u8) -> usize {
        (u8::BITS - max_level.leading_zeros()) as usize
    }

    pub fn new(encoding: Encoding, max_level: u8) -> Result<Self> {
        match (Self::width(max_level), encoding) {
            // parquet-mr names BIT_PACKED for levels that do not exist.
            (0, _) => Ok(Self::Absent),
            (width, Encoding::RLE) => Ok(Self::Rle(HybridDecoder::new(0, width))),
            (width, Encoding::BIT_PACKED) => Ok(Self::BitPacked { width, next: 0 }),
            _ => Err(fault!(Corrupt, "A page's levels have an encoding that is not for levels.")),
        }
    }

    /// As [`HybridDecoder::read_bytes`]. Absent levels leave `out` alone, as both bounds are zero.
    pub fn read(&mut self, bytes: &[u8], out: &mut [u8], count: usize) -> Result<(u8, u8)> {
        match self {
            Self::Absent => Ok((0, 0)),
            Self::Rle(runs) => runs.read_bytes(bytes, out, count),
            Self::BitPacked { width, next } => {
                for level in &mut out[..count] {
                    let pair = (crate::kernel::bits::load_word(bytes, (*next / 8) as usize) as u16)
                        .swap_bytes();
                    *level = (pair << (*next % 8) >> (16 - *width)) as u8;
                    *next += *width as u64;
                }
                Ok((0, u8::MAX))
            }
        }
    }
}
