//! Finds the next page of a column chunk that holds a wanted row, and loads the dictionary.

use super::offset_index::MISMAPPED;
use super::open_page::OpenPage;
use super::{OffsetIndex, text};
use crate::encoding::Dictionary;
use crate::error::{Error, Result, ensure};
use crate::format::{Codec, PageHeader, PageKind};
use crate::page::{PageContext, Pages, Stop};
use crate::schema::Leaf;
use alloc::rc::Rc;
use core::ops::Range;

/// Where a chunk lies and what it should hold.
#[derive(Clone, Default)]
pub struct ChunkPlan {
    pub codec: Codec,
    pub bytes: Range<u64>,
    pub rows: usize,
    pub levels: u64,
    /// With it, unwanted pages are never touched. Without it, their headers are.
    pub map: Option<Rc<OffsetIndex>>,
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
    /// No page is open, and the next starts with this row.
    Passed(usize),
    End,
}

pub struct ChunkCursor {
    pub leaf: Leaf,
    /// The error for a value that is not UTF-8, if values must be.
    pub not_text: Option<Error>,
    pub pages: Pages,
    plan: ChunkPlan,
    levels_left: u64,
    pub dictionary: Dictionary,
    pub has_dictionary: bool,
    /// With a map, the dictionary is looked for only once a page needs it.
    wants_dictionary: bool,
    has_sought_dictionary: bool,
    /// Counts the dictionaries loaded, so that a user can tell a new one.
    pub dictionary_number: usize,
}

impl ChunkCursor {
    pub fn new(leaf: Leaf, not_text: Option<Error>) -> Self {
        Self {
            not_text,
            pages: Pages::default(),
            plan: ChunkPlan::default(),
            levels_left: 0,
            dictionary: Dictionary::new(leaf.layout),
            has_dictionary: false,
            wants_dictionary: false,
            has_sought_dictionary: false,
            dictionary_number: 0,
            leaf,
        }
    }

    pub fn start(&mut self, plan: ChunkPlan) -> Result<()> {
        let rows = plan.rows as u64;
        let fits = if self.is_repeated() { plan.levels >= rows } else { plan.levels == rows };
        ensure!(fits, "A column chunk's number of values does not fit its row group's rows.");
        self.pages.start_chunk(plan.codec, plan.bytes.clone());
        (self.has_dictionary, self.wants_dictionary, self.has_sought_dictionary) =
            (false, false, false);
        (self.levels_left, self.plan) = (plan.levels, plan);
        Ok(())
    }

    pub fn is_repeated(&self) -> bool {
        self.leaf.max_repetition > 0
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
        match self.plan.map.clone() {
            Some(_) if row.max(needed_row) >= self.plan.rows => Ok(Advance::End),
            Some(map) => self.open_mapped(&map, map.page_of(row.max(needed_row)), context),
            None if self.levels_left == 0 => Ok(Advance::End),
            None => self.walk(row, needed_row, context),
        }
    }

    fn walk(
        &mut self,
        row: usize,
        needed_row: usize,
        context: &mut PageContext,
    ) -> Result<Advance, Stop> {
        loop {
            let header = self.pages.header(&context.limits)?;
            match header.kind {
                PageKind::Dictionary => self.load_dictionary(&header, context)?,
                PageKind::Data(_) if header.count > 0 => {
                    ensure!(
                        header.count as u64 <= self.levels_left,
                        "A page has more values than its column chunk."
                    );
                    let advance = match (!self.is_repeated()).then(|| row + header.count) {
                        Some(end_row) if end_row <= needed_row => {
                            self.pages.skip(&header);
                            Advance::Passed(end_row)
                        }
                        end_row => self.open(&header, row, end_row, context)?,
                    };
                    self.levels_left -= header.count as u64;
                    return Ok(advance);
                }
                _ => self.pages.skip(&header),
            }
        }
    }

    fn open_mapped(
        &mut self,
        map: &OffsetIndex,
        page: usize,
        context: &mut PageContext,
    ) -> Result<Advance, Stop> {
        // Whatever the footer says of a dictionary, it is what lies before the first page.
        let dictionary = self.plan.bytes.start..map.bytes(0).start;
        self.wants_dictionary |= map.may_use_dictionary(page);
        let header = loop {
            if self.wants_dictionary && !self.has_sought_dictionary {
                self.seek_dictionary(dictionary.clone(), context)?;
            }
            self.pages.seek(map.bytes(page));
            let header = self.pages.header(&context.limits)?;
            if self.has_sought_dictionary || !header.encoding.is_dictionary() {
                break header;
            }
            // The footer's page counts were wrong.
            self.wants_dictionary = true;
        };
        let rows = map.rows(page);
        let fits = if self.is_repeated() {
            header.count >= rows.len()
        } else {
            header.count == rows.len()
        };
        if !fits {
            return Err(MISMAPPED.into());
        }
        self.open(&header, rows.start, Some(rows.end), context)
    }

    fn open(
        &mut self,
        header: &PageHeader,
        first_row: usize,
        end_row: Option<usize>,
        context: &mut PageContext,
    ) -> Result<Advance, Stop> {
        let PageKind::Data(layout) = header.kind else { return Err(MISMAPPED.into()) };
        let view = self.pages.load_data(header, layout, &self.leaf, context)?;
        Ok(Advance::Opened { page: OpenPage::new(view, end_row), first_row })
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
        self.has_sought_dictionary = true;
        Ok(())
    }

    fn load_dictionary(
        &mut self,
        header: &PageHeader,
        context: &mut PageContext,
    ) -> Result<(), Stop> {
        ensure!(!self.has_dictionary, "A column chunk has two dictionary pages.");
        let bytes = self.pages.load_dictionary(header, context)?;
        self.dictionary.load(self.leaf.physical, header.encoding, bytes, header.count)?;
        self.has_dictionary = true;
        self.dictionary_number += 1;
        match self.not_text {
            Some(error) if !text::is_utf8(self.dictionary.entries(), 0) => Err(error.into()),
            _ => Ok(()),
        }
    }
}
