//! Decodes the selected rows of a column chunk, a block of levels at a time. It can stop for more
//! bytes between any two pages, and for a full batch between any two rows.

use super::chunk::Advance;
use super::level_block::{LevelBlock, Mask, first_levels};
use super::open_page::OpenPage;
use super::{ChunkCursor, ChunkPlan, Content, Decoded, FALSE_OFFSET_INDEX, Selection};
use crate::buffer::{Bitmap, Buffer, Layout};
use crate::encoding::{BLOCK, ValueSource};
use crate::error::{Result, ensure};
use crate::kernel::bits::extract;
use crate::limits::batch_too_large;
use crate::page::{PageContext, Stop};

/// A row must be finished even when the byte budget is spent, so each step may add this much.
const MIN_STEP_BYTES: usize = 256 * 1024;

/// What the readers of one scan share.
pub struct Context {
    pub pages: PageContext,
    pub scratch: Buffer,
    pub wanted_values: Bitmap,
}

pub struct Request<'a> {
    pub selection: &'a Selection,
    /// How many rows should be decoded afterwards. The selection must have enough.
    pub rows: usize,
    /// Reading stops at the first row boundary past this size.
    pub bytes: usize,
}

pub struct ColumnReader {
    pub chunk: ChunkCursor,
    page: Option<OpenPage>,
    block: LevelBlock,
    previous_string: Buffer,
    /// How many rows of the chunk have begun.
    row: usize,
    /// Whether the last of them is wanted and may have more levels.
    is_row_open: bool,
    /// Where the request in progress began: `row`, and how many rows `decoded` had.
    request_start: Option<(usize, usize)>,
    /// Rows before this one have been returned, and are not wanted again after a rewind.
    resume_row: usize,
    pub decoded: Decoded,
}

impl ColumnReader {
    pub fn new(chunk: ChunkCursor, decoded: Decoded) -> Self {
        let (block, previous_string) = Default::default();
        Self {
            chunk,
            page: None,
            block,
            previous_string,
            row: 0,
            is_row_open: false,
            request_start: None,
            resume_row: 0,
            decoded,
        }
    }

    pub fn start_chunk(&mut self, plan: ChunkPlan) -> Result<()> {
        self.jump_to(0);
        self.previous_string.clear();
        (self.request_start, self.resume_row) = (None, 0);
        self.chunk.start(plan)
    }

    /// After a need, call it again with the same request.
    pub fn read(&mut self, request: &Request, context: &mut Context) -> Result<(), Stop> {
        self.request_start.get_or_insert((self.row, self.decoded.rows()));
        loop {
            let (rows, size) = (self.decoded.rows(), self.decoded.byte_size());
            if size > context.pages.limits.output_bytes {
                return Err(batch_too_large(size as u64, context.pages.limits.output_bytes).into());
            }
            let is_full = size >= request.bytes && rows > 0;
            let wanted = if is_full { 0 } else { request.rows.saturating_sub(rows) };
            if wanted == 0 && !self.is_row_open {
                self.request_start = None;
                return if self.chunk.is_confirmed() {
                    Ok(())
                } else {
                    Err(FALSE_OFFSET_INDEX.into())
                };
            }
            // Pages whose values depend on the page before cannot be passed over.
            let needed_row = if self.is_row_open || context.pages.writer.chains_delta_pages() {
                0
            } else {
                request.selection.next_wanted(self.row.max(self.resume_row))
            };
            match &self.page {
                Some(page) if page.levels_left == 0 && self.block.unread.is_empty() => {
                    // An open row stays open: whatever an index says, the next page may go on with it.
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
                None => self.next_page(needed_row, &mut context.pages)?,
            }
        }
    }

    /// Leaves the open page. `row` is the first to begin in the next.
    fn jump_to(&mut self, row: usize) {
        (self.page, self.row, self.is_row_open, self.block.unread) = (None, row, false, 0..0);
        self.decoded.layers.set_open(row > 0);
    }

    /// Forgets what this request has decoded, and starts it again without the offset index.
    #[cold]
    fn rewind(&mut self) -> Result<()> {
        let (row, decoded_rows) = self.request_start.unwrap_or_default();
        self.chunk.drop_offset_index(row)?;
        self.decoded.split_off(decoded_rows)?;
        self.jump_to(0);
        self.previous_string.clear();
        self.resume_row = row;
        Ok(())
    }

    #[inline(never)]
    fn next_page(&mut self, needed_row: usize, context: &mut PageContext) -> Result<(), Stop> {
        match self.chunk.advance(self.row, needed_row, context)? {
            Advance::Opened { page, first_row } => (self.page, self.row) = (Some(page), first_row),
            Advance::Skipped(row) => self.jump_to(row),
            Advance::FalseIndex => self.rewind()?,
            Advance::End => {
                ensure!(
                    self.row == self.chunk.rows() && self.is_row_open,
                    "A column has fewer rows than its row group."
                );
                self.is_row_open = false;
            }
        }
        if !context.writer.chains_delta_pages() {
            self.previous_string.clear();
        }
        Ok(())
    }

    /// Decodes at most one block of the open page.
    fn step(
        &mut self,
        selection: &Selection,
        wanted: usize,
        budget: usize,
        context: &mut Context,
    ) -> Result<()> {
        let budget = budget.max(MIN_STEP_BYTES);
        let max_levels = (budget / self.level_bytes()).clamp(1, BLOCK);
        // A null fixed-size list is one level, and takes as much room as a full one.
        let fitting = budget / self.decoded.slot_bytes / self.decoded.layers.null_row_slots();
        let nothing = Selection::all(self.resume_row..self.resume_row);
        let (selection, max_rows) = match self.resume_row.saturating_sub(self.row) {
            0 => (
                selection,
                selection.rows_to_decode(self.row, wanted.min(fitting.max(1)), max_levels),
            ),
            returned_rows => (&nothing, returned_rows.min(max_levels)),
        };
        let Some(page) = &mut self.page else { return Ok(()) };
        let (count, is_partial) = match self.decoded.layers.flat() {
            Some(validity) if selection.is_whole_from(self.row) && page.can_read_validity() => {
                let rows = max_rows.min(page.levels_left);
                self.row += rows;
                (page.read_validity(&self.chunk.pages, rows, validity)?, false)
            }
            _ => self.read_levels(selection, max_levels, max_rows, &mut context.wanted_values)?,
        };

        let Some(page) = &mut self.page else { return Ok(()) };
        let lacks_dictionary =
            count > 0 && page.view.encoding.is_dictionary() && !self.chunk.has_dictionary;
        if lacks_dictionary && self.chunk.has_offset_index() {
            // The index may have listed the dictionary among the data pages.
            return self.rewind();
        }
        ensure!(!lacks_dictionary, "A page uses a dictionary that its column chunk lacks.");
        let source = ValueSource {
            bytes: self.chunk.pages.bytes(&page.view.values),
            dictionary: &self.chunk.dictionary,
            previous: &mut self.previous_string,
            scratch: &mut context.scratch,
        };
        let keep = is_partial.then_some(&context.wanted_values);
        page.read_values(
            source,
            (count, keep),
            &self.chunk.leaf,
            self.chunk.not_text,
            &mut self.decoded.content,
        )?;
        if page.levels_left == 0 && self.block.unread.is_empty() {
            page.check_end(self.chunk.leaf.layout.slot_bytes())?;
        }
        Ok(())
    }

    /// An estimate of the most bytes that one level of the open page adds to the output.
    fn level_bytes(&self) -> usize {
        let is_indexed = matches!(self.decoded.content, Content::Indexed(_));
        let string_bytes = match (&self.page, self.chunk.leaf.layout) {
            (Some(page), _) if is_indexed && page.view.encoding.is_dictionary() => 0,
            (Some(page), Layout::Variable) => {
                page.string_bytes(self.chunk.dictionary.longest(), self.previous_string.len())
            }
            (_, layout) => layout.slot_bytes(),
        };
        string_bytes.max(self.decoded.slot_bytes)
    }

    /// The general path, for nested columns and partly selected rows: appends their levels to the
    /// layers. Returns how many values to decode, and whether `wanted_values` picks among them.
    #[inline(never)]
    fn read_levels(
        &mut self,
        selection: &Selection,
        max_levels: usize,
        max_rows: usize,
        wanted_values: &mut Bitmap,
    ) -> Result<(usize, bool)> {
        let is_repeated = self.chunk.is_repeated();
        if let Some(page) = &mut self.page
            && self.block.unread.is_empty()
        {
            let count = page.levels_left.min(if is_repeated { BLOCK } else { max_rows });
            page.read_levels(&self.chunk.pages, &self.chunk.leaf, count, &mut self.block)?;
        }
        let slice = self.block.take(max_levels, max_rows);
        let rows_after = self.row + slice.row_count;
        let rows_seen = rows_after + usize::from(slice.ends_row);
        ensure!(rows_seen <= self.chunk.rows(), "A column has more rows than its row group.");

        let mut counts = (0, false);
        if !slice.levels.is_empty() {
            let wanted = slice.wanted_levels(selection, self.row, &mut self.is_row_open);
            self.decoded.layers.push(&self.block, &slice, &wanted)?;
            let defined =
                self.block.definition.at_least(self.chunk.leaf.max_definition, &slice.levels);
            counts = pick_values(&defined, &wanted, slice.levels.len(), wanted_values)?;
        }
        self.row = rows_after;
        self.is_row_open &= is_repeated && !slice.ends_row;
        Ok(counts)
    }
}

/// Counts the values among `len` levels, and says whether any level is unwanted. If so, `picked`
/// gets a bit for each value, set if it is wanted.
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
