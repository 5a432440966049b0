//! Reads a column chunk's rows, as many as are asked for, and can pause anywhere.

use super::level_block::{LevelBlock, Mask, first_levels};
use super::open_page::OpenPage;
use super::{Content, Decoded, Selection, text};
use crate::buffer::{Bitmap, Buffer, Layout};
use crate::encoding::{BLOCK, Dictionary, ValueSource};
use crate::error::{Error, Result, ensure};
use crate::format::{Codec, PageHeader, PageKind};
use crate::kernel::bits::extract;
use crate::limits::BATCH_TOO_LARGE;
use crate::page::{PageContext, Pages, Stop};
use crate::schema::Leaf;
use core::ops::Range;

/// A step may add this much even with its budget spent, so that a long row ends in good time.
const LEAST_STEP_BYTES: usize = 256 * 1024;

/// What the readers of one scan share.
pub struct Context {
    pub pages: PageContext,
    pub scratch: Buffer,
    pub wanted_values: Bitmap,
}

/// Where a chunk lies and what it should hold.
#[derive(Clone, Default)]
pub struct ChunkPlan {
    pub codec: Codec,
    pub bytes: Range<u64>,
    pub rows: usize,
    pub levels: u64,
}

pub struct Request<'a> {
    pub selection: &'a Selection,
    /// How many rows should be decoded afterwards. The selection must have enough.
    pub rows: usize,
    /// Reading stops at the first row boundary past this size.
    pub bytes: usize,
}

pub struct ColumnReader {
    leaf: Leaf,
    /// The error for a value that is not UTF-8, if values must be.
    not_text: Option<Error>,
    pub pages: Pages,
    /// Its `levels` count down as pages go by.
    chunk: ChunkPlan,
    pub dictionary: Dictionary,
    has_dictionary: bool,
    /// Counts the dictionaries loaded, so that a user can tell a new one.
    pub dictionary_number: usize,
    page: Option<OpenPage>,
    block: LevelBlock,
    previous_string: Buffer,
    /// How many rows of the chunk have begun.
    row: usize,
    /// Whether the last of them is wanted and may have more levels.
    is_row_open: bool,
    pub decoded: Decoded,
}

impl ColumnReader {
    pub fn new(leaf: Leaf, not_text: Option<Error>, decoded: Decoded) -> Self {
        Self {
            not_text,
            pages: Pages::default(),
            chunk: ChunkPlan::default(),
            dictionary: Dictionary::new(leaf.layout),
            has_dictionary: false,
            dictionary_number: 0,
            page: None,
            block: LevelBlock::default(),
            previous_string: Buffer::default(),
            row: 0,
            is_row_open: false,
            decoded,
            leaf,
        }
    }

    pub fn start_chunk(&mut self, chunk: ChunkPlan) -> Result<()> {
        let rows = chunk.rows as u64;
        let fits = if self.is_repeated() { chunk.levels >= rows } else { chunk.levels == rows };
        ensure!(fits, "A column chunk's number of values does not fit its row group's rows.");
        self.pages.start_chunk(chunk.codec, chunk.bytes.clone());
        (self.chunk, self.has_dictionary, self.is_row_open) = (chunk, false, false);
        self.jump_to(0);
        Ok(())
    }

    fn is_repeated(&self) -> bool {
        self.leaf.max_repetition > 0
    }

    pub fn read(&mut self, request: &Request, context: &mut Context) -> Result<(), Stop> {
        loop {
            let (rows, size) = (self.decoded.rows(), self.decoded.byte_size());
            if size > context.pages.limits.output_bytes {
                return Err(BATCH_TOO_LARGE.into());
            }
            let is_full = size >= request.bytes && rows > 0;
            let wanted = if is_full { 0 } else { request.rows.saturating_sub(rows) };
            if wanted == 0 && !self.is_row_open {
                return Ok(());
            }
            // Pages whose values depend on the page before cannot be passed over.
            let needed_row = if self.is_row_open || context.pages.writer.chains_delta_pages() {
                0
            } else {
                request.selection.next_wanted(self.row)
            };
            match &self.page {
                Some(page) if page.levels_left == 0 && self.block.unread.is_empty() => {
                    self.page = None
                }
                Some(OpenPage { end_row: Some(end_row), .. }) if *end_row <= needed_row => {
                    self.jump_to(*end_row)
                }
                Some(_) => self.step(
                    request.selection,
                    wanted,
                    request.bytes.saturating_sub(size),
                    context,
                )?,
                None if self.chunk.levels == 0 => {
                    ensure!(
                        self.row == self.chunk.rows && self.is_row_open,
                        "A column has fewer rows than its row group."
                    );
                    self.is_row_open = false;
                }
                None => self.next_page(needed_row, context)?,
            }
        }
    }

    /// Leaves the open page. The next starts with `row`.
    fn jump_to(&mut self, row: usize) {
        (self.page, self.row, self.block.unread) = (None, row, 0..0);
        self.decoded.layers.expect_row();
    }

    /// Loads the next page, or passes over it if it ends before `needed_row`.
    fn next_page(&mut self, needed_row: usize, context: &mut Context) -> Result<(), Stop> {
        let header = self.pages.header(&context.pages.limits)?;
        let layout = match header.kind {
            PageKind::Dictionary => return self.load_dictionary(&header, context),
            PageKind::Data(layout) if header.count > 0 => layout,
            _ => return Ok(self.pages.skip(&header)),
        };
        ensure!(
            header.count as u64 <= self.chunk.levels,
            "A page has more values than its column chunk."
        );
        let end_row = (!self.is_repeated()).then(|| self.row + header.count);
        match end_row {
            Some(end_row) if end_row <= needed_row => {
                self.pages.skip(&header);
                self.jump_to(end_row);
            }
            _ => {
                let view = self.pages.load_data(&header, layout, &self.leaf, &mut context.pages)?;
                self.page = Some(OpenPage::new(view, end_row));
            }
        }
        self.chunk.levels -= header.count as u64;
        if !context.pages.writer.chains_delta_pages() {
            self.previous_string.clear();
        }
        Ok(())
    }

    fn load_dictionary(&mut self, header: &PageHeader, context: &mut Context) -> Result<(), Stop> {
        ensure!(!self.has_dictionary, "A column chunk has two dictionary pages.");
        let bytes = self.pages.load_dictionary(header, &mut context.pages)?;
        self.dictionary.load(self.leaf.physical, header.encoding, bytes, header.count)?;
        self.has_dictionary = true;
        self.dictionary_number += 1;
        match self.not_text {
            Some(error) if !text::is_utf8(self.dictionary.entries(), 0) => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// Decodes at most one block of the open page.
    fn step(
        &mut self,
        selection: &Selection,
        wanted: usize,
        budget: usize,
        context: &mut Context,
    ) -> Result<()> {
        let most_levels = (budget.max(LEAST_STEP_BYTES) / self.level_bytes()).clamp(1, BLOCK);
        let most_rows = selection.reach(self.row, wanted, most_levels);
        let Some(page) = &mut self.page else { return Ok(()) };
        let (count, is_partial) = match self.decoded.layers.flat() {
            Some(validity) if selection.is_whole_from(self.row) && page.has_runs() => {
                let rows = most_rows.min(page.levels_left);
                self.row += rows;
                (page.read_validity(&self.pages, rows, validity)?, false)
            }
            _ => {
                self.read_structure(selection, most_levels, most_rows, &mut context.wanted_values)?
            }
        };

        let Some(page) = &mut self.page else { return Ok(()) };
        let lacks_dictionary =
            count > 0 && page.view.encoding.is_dictionary() && !self.has_dictionary;
        ensure!(!lacks_dictionary, "A page uses a dictionary that its column chunk lacks.");
        let source = ValueSource {
            bytes: self.pages.bytes(&page.view.values),
            dictionary: &self.dictionary,
            previous: &mut self.previous_string,
            scratch: &mut context.scratch,
        };
        let keep = is_partial.then_some(&context.wanted_values);
        page.read_values(
            source,
            (count, keep),
            &self.leaf,
            self.not_text,
            &mut self.decoded.content,
        )
    }

    /// About the most that one level of the open page adds to the output.
    fn level_bytes(&self) -> usize {
        let is_indexed = matches!(self.decoded.content, Content::Indexed(_));
        let string_bytes = match (&self.page, self.leaf.layout) {
            (Some(page), _) if is_indexed && page.view.encoding.is_dictionary() => 0,
            (Some(page), Layout::Variable) => {
                page.string_bytes(self.dictionary.longest(), self.previous_string.len())
            }
            (_, layout) => layout.slot_bytes(),
        };
        string_bytes.max(self.decoded.slot_bytes)
    }

    /// The way for nested or partly wanted rows. Returns how many values their levels have, and
    /// whether only those in `wanted_values` are wanted.
    fn read_structure(
        &mut self,
        selection: &Selection,
        most_levels: usize,
        most_rows: usize,
        wanted_values: &mut Bitmap,
    ) -> Result<(usize, bool)> {
        let is_repeated = self.is_repeated();
        if let Some(page) = &mut self.page
            && self.block.unread.is_empty()
        {
            let count = page.levels_left.min(if is_repeated { BLOCK } else { most_rows });
            page.read_levels(&self.pages, &self.leaf, count, &mut self.block)?;
        }
        let stretch = self.block.take(most_levels, most_rows);
        let rows_after = self.row + stretch.row_count;
        let rows_seen = rows_after + usize::from(stretch.ends_row);
        ensure!(rows_seen <= self.chunk.rows, "A column has more rows than its row group.");

        let mut counts = (0, false);
        if !stretch.levels.is_empty() {
            let wanted = stretch.wanted_levels(selection, self.row, &mut self.is_row_open);
            self.decoded.layers.push(&self.block, &stretch, &wanted)?;
            let defined = self.block.definition.at_least(self.leaf.max_definition, &stretch.levels);
            counts = pick_values(&defined, &wanted, stretch.levels.len(), wanted_values)?;
        }
        self.row = rows_after;
        self.is_row_open &= is_repeated && !stretch.ends_row;
        Ok(counts)
    }
}

/// Counts the values among `len` levels. If some are not wanted, it says so, and sets a bit in
/// `picked` for each that is.
fn pick_values(
    defined: &Mask,
    wanted: &Mask,
    len: usize,
    picked: &mut Bitmap,
) -> Result<(usize, bool)> {
    let levels = first_levels(len);
    let values = defined.iter().zip(&levels).map(|(defined, levels)| defined & levels);
    if *wanted == levels {
        return Ok((values.map(|word| word.count_ones() as usize).sum(), false));
    }
    picked.clear();
    for (values, &wanted) in values.zip(wanted) {
        picked.push_word(extract(wanted, values), values.count_ones() as usize)?;
    }
    Ok((picked.len(), true))
}
