//! Picks the decoder for a page's values.

use super::alp::AlpDecoder;
use super::delta::DeltaDecoder;
use super::delta_strings::DeltaByteArrayDecoder;
use super::{Dictionary, HybridDecoder, plain};
use crate::buffer::{Bitmap, Buffer, Cursor, Layout, Values};
use crate::error::{Result, corrupt, ensure, fault};
use crate::format::{Encoding, PhysicalType};
use crate::kernel;
use alloc::boxed::Box;
use bytemuck::cast_slice_mut;

/// What a decoder needs beyond its own position.
pub struct ValueSource<'a> {
    pub bytes: &'a [u8],
    pub dictionary: &'a Dictionary,
    /// The last value of DELTA_BYTE_ARRAY, which can outlive a page.
    pub previous: &'a mut Buffer,
    pub scratch: &'a mut Buffer,
}

pub enum ValueDecoder {
    Plain { physical: PhysicalType, position: usize },
    Dictionary(HybridDecoder),
    Booleans(HybridDecoder),
    Delta(DeltaDecoder),
    DeltaByteArray(Box<DeltaByteArrayDecoder>),
    StreamSplit { next: usize },
    Alp(AlpDecoder),
}

impl ValueDecoder {
    #[inline(never)]
    pub fn open(encoding: Encoding, physical: PhysicalType, bytes: &[u8]) -> Result<Self> {
        use PhysicalType::{Boolean, ByteArray, Double, FixedLenByteArray, Float, Int32, Int64};
        Ok(match (encoding, physical) {
            (Encoding::PLAIN, _) => Self::Plain { physical, position: 0 },
            (Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY, _) => {
                let width = Cursor::new(bytes, 0).byte()?;
                ensure!(width <= 32, "A dictionary index is wider than 32 bits.");
                Self::Dictionary(HybridDecoder::new(1, width.into()))
            }
            (Encoding::RLE, Boolean) => {
                let mut cursor = Cursor::new(bytes, 0);
                let length = cursor.length()?;
                cursor.take(length)?;
                Self::Booleans(HybridDecoder::new(4, 1))
            }
            (Encoding::DELTA_BINARY_PACKED, Int32 | Int64) => {
                Self::Delta(DeltaDecoder::open(bytes, 0)?)
            }
            (
                Encoding::DELTA_LENGTH_BYTE_ARRAY | Encoding::DELTA_BYTE_ARRAY,
                ByteArray | FixedLenByteArray,
            ) => Self::DeltaByteArray(Box::new(DeltaByteArrayDecoder::open(
                bytes,
                encoding == Encoding::DELTA_BYTE_ARRAY,
            )?)),
            (Encoding::BYTE_STREAM_SPLIT, Int32 | Int64 | Float | Double | FixedLenByteArray) => {
                Self::StreamSplit { next: 0 }
            }
            (Encoding::ALP, Float | Double) => Self::Alp(AlpDecoder::open(bytes)?),
            (Encoding(..=10), _) => {
                return Err(corrupt!("A page's encoding is not one for its column's type."));
            }
            _ => {
                return Err(fault!(
                    Unsupported,
                    "A page's encoding is unknown. Update marquetry, or write the file again with another encoding."
                ));
            }
        })
    }

    /// Reads `count` values, one or more, and appends those that `keep` picks, or all.
    /// Skipping is reading with nothing picked, so the two cannot disagree.
    pub fn read(
        &mut self,
        source: ValueSource,
        count: usize,
        keep: Option<&Bitmap>,
        out: &mut Values,
    ) -> Result<()> {
        let ValueSource { bytes, dictionary, previous, scratch } = source;
        match self {
            Self::Plain { physical, position } => {
                plain::read(*physical, bytes, position, count, out)?
            }
            Self::Dictionary(runs) => {
                let indices = words(scratch, count + kernel::PADDING / 4)?;
                dictionary.read_indices(runs, bytes, indices, count)?;
                let indices = &mut indices[..count];
                let kept = keep.map_or(count, |keep| {
                    kernel::compact(cast_slice_mut(indices), 4, keep.words())
                });
                return dictionary.gather(&indices[..kept], out);
            }
            Self::Booleans(runs) => {
                let (_, upper_bound) = runs.read_bytes(bytes, out.grow(count)?, count)?;
                ensure!(upper_bound <= 1, "A boolean is neither true nor false.");
            }
            Self::Delta(deltas) if out.layout() == Layout::Fixed(4) => {
                deltas.read_32(bytes, cast_slice_mut(out.grow(count)?))?;
            }
            Self::Delta(deltas) => {
                deltas.read_64(bytes, words(scratch, count)?, cast_slice_mut(out.grow(count)?))?
            }
            Self::DeltaByteArray(strings) => {
                strings.read(bytes, words(scratch, 3 * count)?, previous, out)?
            }
            Self::StreamSplit { next } => {
                let width = out.layout().slot_bytes();
                let stride = bytes.len() / width;
                ensure!(
                    bytes.len() % width == 0 && count <= stride - *next,
                    "A page's byte streams do not match its number of values."
                );
                kernel::interleave(&bytes[*next..], stride, width, out.grow(count)?);
                *next += count;
            }
            Self::Alp(alp) => alp.read(bytes, count, out)?,
        }
        if let Some(keep) = keep {
            out.retain_last(keep);
        }
        Ok(())
    }
}

fn words(scratch: &mut Buffer, count: usize) -> Result<&mut [u32]> {
    scratch.clear();
    scratch.grow(count)
}
