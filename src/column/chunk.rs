//! Finds the next page of a column chunk that holds a wanted row, and loads the dictionary.
//!
//! With an offset index it goes straight to the page, and checks that against the index before any
//! row is decoded. Without one, or once the index has proved false, it walks from header to header,
//! starting at the nearest page that the open file knows.
//! <https://parquet.apache.org/docs/file-format/data-pages/columnchunks/>

use super::known_pages::{ChunkPages, PageStart};
use super::open_page::OpenPage;
use super::{FALSE_OFFSET_INDEX, OffsetIndex, text};
use crate::buffer::{Values, try_push};
use crate::encoding::Dictionary;
use crate::error::{Error, Result, ensure};
use crate::format::{Codec, LevelLayout, PageHeader, PageKind};
use crate::page::{PageContext, PageDecryptor, Pages, Stop};
use crate::schema::Leaf;
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::ops::Range;

/// Where a chunk lies and what it should hold.
#[derive(Default)]
pub struct ChunkPlan {
    pub codec: Codec,
    pub bytes: Range<u64>,
    pub rows: usize,
    pub levels: u64,
    pub is_repeated: bool,
    /// With it, unwanted pages are never touched. Without it, their headers are.
    pub offset_index: Option<Rc<OffsetIndex>>,
    pub known_pages: ChunkPages,
    pub decryptor: Option<Box<dyn PageDecryptor>>,
    /// These three are what the footer claims, and serve only for estimates.
    pub dictionary_bytes: u64,
    pub uncompressed_bytes: u64,
    pub page_count: Option<usize>,
}

#[allow(
    clippy::large_enum_variant,
    reason = "it is only returned, and a box would cost an allocation a page"
)]
pub enum Advance {
    /// A page, whose first level starts `first_row` or goes on with the row before.
    Opened {
        page: OpenPage,
        first_row: usize,
    },
    /// No page is open, and this is the first row to begin in the next.
    Skipped(usize),
    /// The page is not what the offset index says. Call [`ChunkCursor::drop_offset_index`].
    FalseIndex,
    End,
}

/// How far a cursor has come in its chunk.
#[derive(Default)]
struct Progress {
    /// The walk's next header, the data pages before it, and the levels from there on.
    offset: u64,
    ordinal: usize,
    levels_left: u64,
    /// After a jump, the dictionary is looked for only once a page needs it.
    wants_dictionary: bool,
    has_sought_dictionary: bool,
    /// Where the loaded dictionary page lies.
    dictionary_page: Range<u64>,
    /// Whether the last page walked did without the dictionary.
    is_past_dictionary: bool,
    /// The offset and first row of each page that was reached through the offset index. Once that
    /// is dropped, those that the walk has yet to confirm, last first.
    unconfirmed: Vec<(u64, usize)>,
}

pub struct ChunkCursor {
    pub leaf: Leaf,
    /// The error for a value that is not UTF-8, if values must be.
    pub not_text: Option<Error>,
    pub pages: Pages,
    plan: ChunkPlan,
    progress: Progress,
    /// Shared with the rows that a filter has cached.
    pub dictionary: Rc<Dictionary>,
    pub has_dictionary: bool,
    /// Counts the dictionaries loaded, so that a user can tell a new one.
    pub dictionary_number: usize,
}

impl ChunkCursor {
    pub fn new(leaf: Leaf, not_text: Option<Error>) -> Self {
        Self {
            not_text,
            pages: Pages::default(),
            plan: ChunkPlan::default(),
            progress: Progress::default(),
            dictionary: Rc::new(Dictionary::new(leaf.layout)),
            has_dictionary: false,
            dictionary_number: 0,
            leaf,
        }
    }

    pub fn start(&mut self, mut plan: ChunkPlan) -> Result<()> {
        let rows = plan.rows as u64;
        let fits = if self.is_repeated() { plan.levels >= rows } else { plan.levels == rows };
        ensure!(fits, "A column chunk's number of values does not fit its row group's rows.");
        self.pages.start_chunk(plan.codec, plan.bytes.clone());
        self.pages.decryptor = plan.decryptor.take();
        self.progress =
            Progress { offset: plan.bytes.start, levels_left: plan.levels, ..Progress::default() };
        (self.has_dictionary, self.plan) = (false, plan);
        Ok(())
    }

    pub fn is_repeated(&self) -> bool {
        self.leaf.max_repetition > 0
    }

    pub fn has_offset_index(&self) -> bool {
        self.plan.offset_index.is_some()
    }

    pub fn rows(&self) -> usize {
        self.plan.rows
    }

    /// Moves on by a page or more. `row` rows have begun, and none before `needed_row` is wanted.
    pub fn advance(
        &mut self,
        row: usize,
        needed_row: usize,
        context: &mut PageContext,
    ) -> Result<Advance, Stop> {
        match self.plan.offset_index.clone() {
            Some(_) if row.max(needed_row) >= self.plan.rows => Ok(Advance::End),
            Some(index) => self.open_by_index(&index, index.page_of(row.max(needed_row)), context),
            None if self.progress.levels_left == 0 => Ok(Advance::End),
            None => self.walk(row, needed_row, context),
        }
    }

    /// Goes back to row zero, to walk the pages. The reader has already returned rows from before
    /// `returned_rows`, so the walk fails unless it finds their pages where the index put them.
    pub fn drop_offset_index(&mut self, returned_rows: usize) -> Result<()> {
        self.plan.known_pages.file.has_false_offset_index.set(true);
        if self.plan.offset_index.take().is_some_and(|index| index.has_pruned()) {
            return Err(FALSE_OFFSET_INDEX);
        }
        let progress = &mut self.progress;
        progress.has_sought_dictionary = self.has_dictionary;
        progress.unconfirmed.retain(|&(_, first_row)| first_row < returned_rows);
        progress.unconfirmed.reverse();
        Ok(())
    }

    fn open_by_index(
        &mut self,
        index: &OffsetIndex,
        page: usize,
        context: &mut PageContext,
    ) -> Result<Advance, Stop> {
        let (bytes, rows) = (index.bytes(page), index.rows(page));
        self.progress.wants_dictionary |= index.may_use_dictionary(page);
        self.pages.ordinal = page;
        // Whatever the footer says of a dictionary, it is what lies before the first page.
        let header = match self.header_at(bytes.clone(), index.bytes(0).start, context) {
            // If the page itself is damaged, the walk will say so.
            Err(Stop::Failed(_)) => return Ok(Advance::FalseIndex),
            header => header?,
        };
        let PageKind::Data(layout) = header.kind else { return Ok(Advance::FalseIndex) };
        let has_only_dictionary_before = !self.progress.has_sought_dictionary
            || index.bytes(0).start == self.progress.dictionary_page.end.max(self.plan.bytes.start);
        let is_in_place = has_only_dictionary_before
            && header.page_size() == bytes.end - bytes.start
            && (rows.len() as u64..=self.plan.levels).contains(&(header.count as u64));
        if !is_in_place {
            return Ok(Advance::FalseIndex);
        }
        let mut page = self.open(&header, layout, context)?;
        if page.count_rows(&self.pages, &self.leaf)? != (rows.len(), true) {
            return Ok(Advance::FalseIndex);
        }
        try_push(&mut self.progress.unconfirmed, (bytes.start, rows.start))?;
        page.end_row = Some(rows.end);
        Ok(Advance::Opened { page, first_row: rows.start })
    }

    fn walk(
        &mut self,
        row: usize,
        needed_row: usize,
        context: &mut PageContext,
    ) -> Result<Advance, Stop> {
        if needed_row > row
            && self.progress.unconfirmed.is_empty()
            && let (Some(start), _) = self.plan.known_pages.around(needed_row)
            && start.offset > self.progress.offset
        {
            let progress = &mut self.progress;
            (progress.offset, progress.levels_left) = (start.offset, start.levels_left);
            progress.ordinal = start.ordinal;
            progress.has_sought_dictionary = self.has_dictionary;
            progress.wants_dictionary = start.dictionary_bytes > 0;
            if progress.wants_dictionary && !self.has_dictionary {
                let offset = self.plan.bytes.start;
                progress.dictionary_page = offset..offset + u64::from(start.dictionary_bytes);
            }
            return Ok(Advance::Skipped(start.first_row));
        }
        let (header, layout) = self.next_data_header(context)?;
        ensure!(
            header.count as u64 <= self.progress.levels_left,
            "A page has more values than its column chunk."
        );
        self.progress.is_past_dictionary = !header.encoding.is_dictionary();
        self.note_start(row, context);
        let place = (self.progress.offset, row);
        self.progress.unconfirmed.pop_if(|claimed| *claimed == place);

        let mut end_row = (!self.is_repeated()).then(|| row + header.count);
        let advance = match end_row {
            Some(end_row) if end_row <= needed_row => Advance::Skipped(end_row),
            _ => {
                let mut page = self.open(&header, layout, context)?;
                // Counting takes a pass over the levels, which pays only if the page may be skipped.
                if needed_row > row {
                    let (rows, starts_row) = page.count_rows(&self.pages, &self.leaf)?;
                    ensure!(starts_row || row > 0, "A column chunk starts inside a row.");
                    ensure!(
                        rows <= self.plan.rows - row,
                        "A column has more rows than its row group."
                    );
                    end_row = Some(row + rows);
                }
                page.end_row = end_row;
                Advance::Opened { page, first_row: row }
            }
        };
        self.progress.offset += header.page_size();
        self.progress.ordinal += 1;
        self.progress.levels_left -= header.count as u64;
        if let Some(end_row) = end_row {
            self.note_start(end_row, context);
        }
        Ok(advance)
    }

    /// Whether the walk has found every page from which the offset index gave rows.
    pub fn is_confirmed(&self) -> bool {
        self.has_offset_index() || self.progress.unconfirmed.is_empty()
    }

    /// Walks to the next data page that has levels.
    fn next_data_header(
        &mut self,
        context: &mut PageContext,
    ) -> Result<(PageHeader, LevelLayout), Stop> {
        loop {
            let Progress { offset, ref dictionary_page, .. } = self.progress;
            // A walk from the chunk's start meets the dictionary on its way.
            self.progress.has_sought_dictionary |= offset == self.plan.bytes.start;
            let dictionary_end =
                if dictionary_page.is_empty() { offset } else { dictionary_page.end };
            self.pages.ordinal = self.progress.ordinal;
            let header = self.header_at(offset..self.plan.bytes.end, dictionary_end, context)?;
            let is_loaded = self.has_dictionary && self.progress.dictionary_page.start == offset;
            match header.kind {
                PageKind::Data(layout) if header.count > 0 => return Ok((header, layout)),
                PageKind::Data(_) => self.progress.ordinal += 1,
                PageKind::Dictionary if !is_loaded => self.load_dictionary(&header, context)?,
                _ => {}
            }
            self.progress.offset += header.page_size();
        }
    }

    /// Tells the open file that `first_row` rows begin before the walk's next page.
    fn note_start(&self, first_row: usize, context: &PageContext) {
        let Progress {
            offset, ordinal, levels_left, ref dictionary_page, is_past_dictionary, ..
        } = self.progress;
        // After a jump, the dictionary is looked for only at the chunk's start.
        let is_reachable = !self.has_dictionary || dictionary_page.start == self.plan.bytes.start;
        if levels_left > 0 && is_reachable && !context.writer.chains_delta_pages() {
            let size = (dictionary_page.end - dictionary_page.start) as u32;
            let dictionary_bytes = if is_past_dictionary { 0 } else { size };
            let start = PageStart { offset, levels_left, first_row, ordinal, dictionary_bytes };
            self.plan.known_pages.insert(start, self.plan.bytes.start);
        }
    }

    /// The header that starts `bytes`. If the page needs the dictionary, that is first loaded from
    /// the chunk's bytes before `dictionary_end`.
    fn header_at(
        &mut self,
        bytes: Range<u64>,
        dictionary_end: u64,
        context: &mut PageContext,
    ) -> Result<PageHeader, Stop> {
        loop {
            if self.progress.wants_dictionary && !self.progress.has_sought_dictionary {
                self.seek_dictionary(self.plan.bytes.start..dictionary_end, context)?;
            }
            self.pages.seek(bytes.clone());
            let header = self.pages.header(&context.limits)?;
            if self.progress.has_sought_dictionary || !header.encoding.is_dictionary() {
                return Ok(header);
            }
            // The page was not expected to use the dictionary.
            self.progress.wants_dictionary = true;
        }
    }

    fn open(
        &mut self,
        header: &PageHeader,
        layout: LevelLayout,
        context: &mut PageContext,
    ) -> Result<OpenPage, Stop> {
        Ok(OpenPage::new(self.pages.load_data(header, layout, &self.leaf, context)?))
    }

    /// Loads the dictionary, if one starts `bytes`.
    pub fn seek_dictionary(
        &mut self,
        bytes: Range<u64>,
        context: &mut PageContext,
    ) -> Result<(), Stop> {
        if !bytes.is_empty() {
            self.pages.seek(bytes);
            let header = self.pages.header(&context.limits)?;
            if header.kind == PageKind::Dictionary {
                self.load_dictionary(&header, context)?;
            }
        }
        self.progress.has_sought_dictionary = true;
        Ok(())
    }

    fn load_dictionary(
        &mut self,
        header: &PageHeader,
        context: &mut PageContext,
    ) -> Result<(), Stop> {
        ensure!(!self.has_dictionary, "A column chunk has two dictionary pages.");
        let offset = self.pages.header_position();
        let bytes = self.pages.load_dictionary(header, context)?;
        if Rc::strong_count(&self.dictionary) > 1 {
            self.dictionary = Rc::new(Dictionary::new(self.leaf.layout));
        }
        if let Some(dictionary) = Rc::get_mut(&mut self.dictionary) {
            dictionary.load(self.leaf.physical, header.encoding, bytes, header.count)?;
        }
        self.accept_dictionary()?;
        self.progress.dictionary_page = offset..offset + header.page_size();
        Ok(())
    }

    /// Takes the dictionary that another cursor has loaded from the same chunk.
    pub fn share_dictionary(&mut self, dictionary: &Rc<Dictionary>) -> Result<()> {
        if Rc::ptr_eq(&self.dictionary, dictionary) {
            return Ok(());
        }
        self.dictionary = dictionary.clone();
        self.accept_dictionary()
    }

    fn accept_dictionary(&mut self) -> Result<()> {
        self.check_text(self.dictionary.entries(), 0)?;
        self.has_dictionary = true;
        self.dictionary_number += 1;
        Ok(())
    }

    /// Fails if the values must be UTF-8, and one from number `first` on is not.
    pub fn check_text(&self, values: &Values, first: usize) -> Result<()> {
        self.not_text.filter(|_| !text::is_utf8(values, first)).map_or(Ok(()), Err)
    }
}
