//! Parses a page's header, checks its CRC and decompresses its body.

use super::view::split_levels;
use super::{DataPage, Section, Stop, Window};
use crate::buffer::{Buffer, ENDS_EARLY};
use crate::codec::Decompressor;
use crate::encoding::LevelDecoder;
use crate::error::{Result, ensure, fault};
use crate::format::{Codec, Encoding, LevelLayout, PageHeader, Writer};
use crate::kernel::crc::crc32;
use crate::limits::{Limits, page_too_large};
use crate::schema::Leaf;
use alloc::boxed::Box;
use core::ops::Range;

/// Each need is a call out of wasm, so small pages are asked for this many bytes at a time.
pub const MIN_NEED_BYTES: u64 = 32 * 1024;
/// This much is asked for beyond a page, so that the next header usually comes with it.
const USUAL_HEADER_BYTES: usize = 256;

/// What all the columns of a scan share.
pub struct PageContext {
    pub limits: Limits,
    pub writer: Writer,
    pub verify_checksums: bool,
    pub decompressor: Decompressor,
}

/// Brings the pages of one encrypted column chunk into a window, and has them decrypted.
pub trait PageDecryptor {
    /// The header that starts `bytes`. Its sizes are those of the two modules.
    fn header(
        &mut self,
        window: &mut Window,
        bytes: Range<u64>,
        ordinal: usize,
        limits: &Limits,
    ) -> Result<PageHeader, Stop>;

    /// Makes that page's body the window's plaintext. `end` is that of the header's `bytes`.
    fn body(
        &mut self,
        window: &mut Window,
        header: &PageHeader,
        level_bytes: usize,
        is_compressed: bool,
        end: u64,
    ) -> Result<(), Stop>;
}

/// Loads the pages of one column chunk, one at a time.
#[derive(Default)]
pub struct Pages {
    codec: Codec,
    /// Of the current page's header.
    position: u64,
    end: u64,
    /// Of the body last loaded.
    body_position: u64,
    pub window: Window,
    decompressed: Buffer,
    pub decryptor: Option<Box<dyn PageDecryptor>>,
    /// How many of the chunk's data pages lie before the one that is sought.
    pub ordinal: usize,
}

impl Pages {
    pub fn start_chunk(&mut self, codec: Codec, range: Range<u64>) {
        self.codec = codec;
        self.seek(range);
    }

    /// Goes to the page that starts `range`, and asks for nothing outside that.
    pub fn seek(&mut self, range: Range<u64>) {
        (self.position, self.end) = (range.start, range.end);
    }

    pub fn header_position(&self) -> u64 {
        self.position
    }

    fn require(&mut self, length: usize) -> Result<(), Stop> {
        let wanted = (length as u64 + USUAL_HEADER_BYTES as u64).max(MIN_NEED_BYTES);
        self.window.require(self.position, length, self.end.min(self.position + wanted))
    }

    /// The header of the page that was sought.
    pub fn header(&mut self, limits: &Limits) -> Result<PageHeader, Stop> {
        ensure!(self.position < self.end, "A column chunk ends before all its values.");
        if let Some(decryptor) = &mut self.decryptor {
            return decryptor.header(
                &mut self.window,
                self.position..self.end,
                self.ordinal,
                limits,
            );
        }
        let left = usize::try_from(self.end - self.position).unwrap_or(usize::MAX);
        loop {
            let bytes = self.window.from(self.position);
            let available = bytes.len().min(left);
            match PageHeader::parse(&bytes[..available]) {
                Ok(header) => {
                    let fits = header.compressed_size <= left - header.header_size;
                    ensure!(fits, "A page runs past the end of its column chunk.");
                    return Ok(header);
                }
                Err(error) if error != ENDS_EARLY || available == left => return Err(error.into()),
                Err(_) if available > limits.page_bytes.max(MIN_NEED_BYTES as usize) => {
                    return Err(page_too_large(available, limits.page_bytes).into());
                }
                Err(_) => {
                    self.require(available.saturating_mul(2).max(USUAL_HEADER_BYTES).min(left))?
                }
            }
        }
    }

    pub fn bytes(&self, section: &Section) -> &[u8] {
        let body = if section.is_decompressed {
            &self.decompressed
        } else if self.decryptor.is_some() {
            &self.window.plaintext
        } else {
            self.window.from(self.body_position)
        };
        &body[section.range.clone()]
    }

    pub fn load_dictionary(
        &mut self,
        header: &PageHeader,
        context: &mut PageContext,
    ) -> Result<&[u8], Stop> {
        let body = self.load(header, 0, true, context)?;
        Ok(self.bytes(&body))
    }

    pub fn load_data(
        &mut self,
        header: &PageHeader,
        layout: LevelLayout,
        leaf: &Leaf,
        context: &mut PageContext,
    ) -> Result<DataPage, Stop> {
        let (repetition, definition, values) = match layout {
            LevelLayout::V1 { repetition, definition } => {
                let mut rest = self.load(header, 0, true, context)?;
                let mut split = |encoding, max_level| {
                    let bytes = self.bytes(&rest);
                    split_levels(&mut rest, bytes, encoding, max_level, header.count)
                };
                (
                    split(repetition, leaf.max_repetition)?,
                    split(definition, leaf.max_definition)?,
                    rest,
                )
            }
            LevelLayout::V2 { repetition_bytes, definition_bytes, is_compressed } => {
                let level_bytes = repetition_bytes + definition_bytes;
                let is_compressed = is_compressed
                    || context.writer.misflags_compression()
                        && header.compressed_size != header.uncompressed_size;
                let values = self.load(header, level_bytes, is_compressed, context)?;
                let levels = |range, max_level| -> Result<_> {
                    Ok((
                        Section { is_decompressed: false, range },
                        LevelDecoder::new(Encoding::RLE, max_level)?,
                    ))
                };
                (
                    levels(0..repetition_bytes, leaf.max_repetition)?,
                    levels(repetition_bytes..level_bytes, leaf.max_definition)?,
                    values,
                )
            }
        };
        Ok(DataPage {
            level_count: header.count,
            repetition,
            definition,
            values,
            encoding: header.encoding,
        })
    }

    /// Brings in a page's body, and returns what follows its first `level_bytes`.
    fn load(
        &mut self,
        header: &PageHeader,
        level_bytes: usize,
        is_compressed: bool,
        context: &mut PageContext,
    ) -> Result<Section, Stop> {
        let &PageHeader { header_size, compressed_size, uncompressed_size, .. } = header;
        let larger_size = compressed_size.max(uncompressed_size);
        if larger_size > context.limits.page_bytes {
            return Err(page_too_large(larger_size, context.limits.page_bytes).into());
        }
        ensure!(
            level_bytes <= compressed_size.min(uncompressed_size),
            "A page's levels are longer than the page."
        );
        let is_compressed = is_compressed && self.codec != Codec::UNCOMPRESSED;
        if let Some(decryptor) = &mut self.decryptor {
            decryptor.body(&mut self.window, header, level_bytes, is_compressed, self.end)?;
        }
        self.require(header_size + compressed_size)?;
        if is_compressed && context.decompressor.lacks(self.codec) {
            return Err(self.window.require_codec(self.codec));
        }
        self.body_position = self.position + header_size as u64;

        let body = &self.window.from(self.body_position)[..compressed_size];
        if context.verify_checksums && header.crc.is_some_and(|crc| crc != crc32(body)) {
            return Err(Stop::Failed(fault!(
                Checksum,
                "A page does not match its checksum. Get a new copy of the file, or pass verifyChecksums: false to read it as it is."
            )));
        }
        let body = if self.decryptor.is_some() { &self.window.plaintext } else { body };
        if !is_compressed {
            return Ok(Section { is_decompressed: false, range: level_bytes..body.len() });
        }
        let size = uncompressed_size - level_bytes;
        context.decompressor.decompress(
            self.codec,
            &body[level_bytes..],
            size,
            &mut self.decompressed,
        )?;
        Ok(Section { is_decompressed: true, range: 0..size })
    }
}
