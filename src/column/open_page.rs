//! The data page that a reader is in the middle of.

use super::level_block::{LevelBlock, Levels};
use super::{Content, text};
use crate::buffer::{Bitmap, Validity};
use crate::encoding::{BLOCK, LevelDecoder, ValueDecoder, ValueSource};
use crate::error::{Error, Result, ensure};
use crate::format::Encoding;
use crate::page::{DataPage, Pages};
use crate::schema::Leaf;

pub struct OpenPage {
    pub view: DataPage,
    pub levels_left: usize,
    /// The first row to begin after this page, where that is known.
    pub end_row: Option<usize>,
    /// Made when the first value is read: in a page of nulls the values section can be empty,
    /// without even the encoding's header.
    decoder: Option<ValueDecoder>,
}

impl OpenPage {
    pub fn new(view: DataPage) -> Self {
        Self { levels_left: view.level_count, view, end_row: None, decoder: None }
    }

    /// How many rows begin in the page, and whether one does at its first level. Call it before
    /// any level is read. A v2 header's `num_rows` would be a claim, so the levels are counted.
    pub fn count_rows(&self, pages: &Pages, leaf: &Leaf) -> Result<(usize, bool)> {
        if leaf.max_repetition == 0 {
            return Ok((self.view.level_count, true));
        }
        let (ref section, mut decoder) = self.view.repetition;
        let (mut levels, mut rows, mut starts_row) = (Levels::default(), 0, false);
        for first in (0..self.view.level_count).step_by(BLOCK) {
            let count = BLOCK.min(self.view.level_count - first);
            levels.read(&mut decoder, pages.bytes(section), count, leaf.max_repetition)?;
            let row_starts = levels.zeros(&(0..count));
            starts_row |= first == 0 && row_starts[0] & 1 == 1;
            rows += row_starts.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        }
        Ok((rows, starts_row))
    }

    /// Whether [`Self::read_validity`] can be used, which it cannot for the legacy BIT_PACKED.
    pub fn can_read_validity(&self) -> bool {
        !matches!(self.view.definition.1, LevelDecoder::BitPacked { .. })
    }

    /// Reads a flat column's definition levels straight into its validity. Returns how many of
    /// the `count` slots have a value.
    pub fn read_validity(
        &mut self,
        pages: &Pages,
        count: usize,
        validity: &mut Validity,
    ) -> Result<usize> {
        let before = validity.valid_count();
        if let (section, LevelDecoder::Rle(runs)) = &mut self.view.definition {
            runs.read_validity(pages.bytes(section), validity, count)?;
        } else {
            validity.push_run(true, count)?;
        }
        self.levels_left -= count;
        Ok(validity.valid_count() - before)
    }

    pub fn read_levels(
        &mut self,
        pages: &Pages,
        leaf: &Leaf,
        count: usize,
        block: &mut LevelBlock,
    ) -> Result<()> {
        let (section, decoder) = &mut self.view.repetition;
        block.repetition.read(decoder, pages.bytes(section), count, leaf.max_repetition)?;
        let (section, decoder) = &mut self.view.definition;
        block.definition.read(decoder, pages.bytes(section), count, leaf.max_definition)?;
        block.unread = 0..count;
        self.levels_left -= count;
        Ok(())
    }

    /// An estimate of how long each of the next strings can be, to keep a step within its budget.
    pub fn string_bytes(&self, longest_entry: usize, previous: usize) -> usize {
        let page_bytes = self.view.values.byte_len();
        let average = page_bytes / self.view.level_count;
        match (self.view.encoding, &self.decoder) {
            (encoding, _) if encoding.is_dictionary() => longest_entry,
            // Every value can repeat the first.
            (Encoding::DELTA_BYTE_ARRAY, None) => page_bytes,
            (_, Some(ValueDecoder::DeltaByteArray(strings))) => {
                previous.max(strings.longest_prefix()).max(average)
            }
            _ => previous.max(average),
        }
    }

    /// Call it once all its levels have been used. BYTE_STREAM_SPLIT finds its streams by the
    /// page's length, so bytes to spare mean that every value was put together wrongly.
    pub fn check_end(&self, width: usize) -> Result<()> {
        if let Some(ValueDecoder::StreamSplit { next }) = self.decoder {
            ensure!(
                next * width == self.view.values.byte_len(),
                "A page's byte streams do not match its number of values."
            );
        }
        Ok(())
    }

    /// Appends those of the next `count` values that `keep` picks, or all. With `not_text`,
    /// they must be UTF-8.
    pub fn read_values(
        &mut self,
        source: ValueSource,
        (count, keep): (usize, Option<&Bitmap>),
        leaf: &Leaf,
        not_text: Option<Error>,
        content: &mut Content,
    ) -> Result<()> {
        if count == 0 {
            return Ok(());
        }
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            none => {
                none.insert(ValueDecoder::open(self.view.encoding, leaf.physical, source.bytes)?)
            }
        };
        let (first, values) = match content {
            Content::Values(values) => {
                let first = values.len();
                decoder.read(source, count, keep, values)?;
                (first, &*values)
            }
            Content::Indexed(indexed) => {
                (indexed.read(decoder, source, count, keep)?, indexed.own_entries())
            }
        };
        // A dictionary's entries were checked when it was loaded.
        match not_text {
            Some(error) if !self.view.encoding.is_dictionary() && !text::is_utf8(values, first) => {
                Err(error)
            }
            _ => Ok(()),
        }
    }
}
