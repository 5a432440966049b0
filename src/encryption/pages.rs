//! The pages of an encrypted column chunk. Each is a header module and then a body module.

use super::module::{
    DATA_HEADER, DATA_PAGE, DICTIONARY_HEADER, DICTIONARY_PAGE, LENGTH_BYTES, claimed_size,
    require_plaintext,
};
use crate::error::ensure;
use crate::format::{ColumnChunk, Footer, PageHeader};
use crate::limits::{Limits, page_too_large};
use crate::page::{MIN_NEED_BYTES, Module, PageDecryptor, Stop, Window};
use alloc::boxed::Box;
use core::ops::Range;

/// The most ciphertext that is held ahead of the decoder: for one column, and for all.
const COLUMN_AHEAD_BYTES: u64 = 1 << 20;
const ALL_AHEAD_BYTES: u64 = 16 << 20;
/// Within those, so many times the pages just read in a row. A read of one page wastes nothing.
const AHEAD_GROWTH: u64 = 8;
/// A walk will most likely go on, so it starts with this much.
const WALK_AHEAD_BYTES: u64 = 256 << 10;
/// Bounds the calls of the cipher that one need starts.
const AHEAD_PAGES: usize = 16;

#[derive(Default)]
struct ChunkDecryptor {
    bytes: Range<u64>,
    has_dictionary: bool,
    is_from_java: bool,
    most_ahead: u64,
    /// The header of the current page, and what it says once it is decrypted.
    module: Module,
    header: Option<PageHeader>,
    is_loaded: bool,
    /// The size of the data pages that were loaded one after the other, up to this one.
    run_bytes: u64,
    /// Whether a walk passed over the page before this one.
    is_skipping: bool,
    /// Whether bodies start with plain levels, so that only their headers tell where they end.
    has_plain_levels: bool,
    /// The first module that has had no hint.
    unhinted: Module,
}

#[inline(never)]
pub fn page_decryptor(
    footer: &Footer,
    chunk: &ColumnChunk,
    (row_group, column): (usize, usize),
) -> Box<dyn PageDecryptor> {
    let share = ALL_AHEAD_BYTES / footer.chunk_count(row_group) as u64;
    Box::new(ChunkDecryptor {
        bytes: chunk.start()..chunk.start() + chunk.compressed_size,
        has_dictionary: chunk.dictionary_page_offset == chunk.start(),
        is_from_java: footer.created_by().is_some_and(|name| name.starts_with(b"parquet-mr")),
        most_ahead: share.min(COLUMN_AHEAD_BYTES),
        module: Module { row_group, column, ..Module::default() },
        ..ChunkDecryptor::default()
    })
}

impl PageDecryptor for ChunkDecryptor {
    fn header(
        &mut self,
        window: &mut Window,
        bytes: Range<u64>,
        ordinal: usize,
        limits: &Limits,
    ) -> Result<PageHeader, Stop> {
        self.move_to(bytes.start, ordinal);
        let left = usize::try_from(bytes.end - bytes.start).unwrap_or(usize::MAX);
        let header = match self.header {
            Some(header) => header,
            None => {
                self.require_bytes(window, LENGTH_BYTES.min(left), bytes.end)?;
                // If the length is false, the cipher refuses the module.
                let size = claimed_size(window.from(bytes.start)).filter(|&size| size <= left);
                let size = size.unwrap_or(0);
                if size > limits.page_bytes.max(MIN_NEED_BYTES as usize) {
                    return Err(page_too_large(size, limits.page_bytes).into());
                }
                self.require_bytes(window, size, bytes.end)?;
                self.module.size = size;
                require_plaintext(window, self.module).inspect_err(|_| self.hint(window))?;
                let header = PageHeader::parse(&window.plaintext)?;
                *self.header.insert(PageHeader { header_size: size, ..header })
            }
        };
        ensure!(header.page_size() <= left as u64, "A page runs past the end of its column chunk.");
        Ok(header)
    }

    fn body(
        &mut self,
        window: &mut Window,
        header: &PageHeader,
        level_bytes: usize,
        is_compressed: bool,
        end: u64,
    ) -> Result<(), Stop> {
        self.require_bytes(window, header.header_size + header.compressed_size, end)?;
        let whole = Module { size: header.compressed_size, ..following(self.module) };
        let plain_bytes = self.plain_bytes(&window.from(whole.position)[..whole.size], level_bytes);
        let position = whole.position + plain_bytes as u64;
        let module = Module { position, size: whole.size - plain_bytes, ..whole };
        if let Err(stop) = require_plaintext(window, module) {
            window.keep_as_plaintext(whole.position, plain_bytes)?;
            self.has_plain_levels = plain_bytes > 0;
            if self.has_plain_levels {
                self.unhinted = Module::default();
            }
            self.hint(window);
            return Err(stop);
        }
        // The algorithm's name is not authenticated. Read as CTR, a GCM body would be too long.
        let size = window.plaintext.len();
        ensure!(
            size >= level_bytes && (is_compressed || size == header.uncompressed_size),
            "A decrypted page is not of the size that its header gives."
        );
        self.is_loaded = true;
        Ok(())
    }
}

impl ChunkDecryptor {
    fn move_to(&mut self, position: u64, ordinal: usize) {
        let is_first = position == self.bytes.start;
        let kind = if is_first && self.has_dictionary { DICTIONARY_HEADER } else { DATA_HEADER };
        let page = if is_first { 0 } else { ordinal };
        if (position, page) == (self.module.position, self.module.page) {
            return;
        }
        let previous_size = self.header.take().map_or(0, |header| header.page_size());
        let is_next = self.module.position + previous_size == position;
        let was_loaded = core::mem::take(&mut self.is_loaded);
        let is_run = is_next && was_loaded && self.module.kind == DATA_HEADER;
        self.run_bytes = if is_run { self.run_bytes + previous_size } else { 0 };
        self.is_skipping = is_next && !was_loaded;
        if !is_next {
            self.unhinted = Module::default();
        }
        self.module = Module { position, kind, page, ..self.module };
    }

    /// Requires `size` bytes of the page. Only in a run of pages does it ask for any past `end`.
    fn require_bytes(&self, window: &mut Window, size: usize, end: u64) -> Result<(), Stop> {
        let position = self.module.position;
        let is_walking = end == self.bytes.end && !self.is_skipping;
        let least = if is_walking { WALK_AHEAD_BYTES } else { 0 };
        let ahead = (self.run_bytes * AHEAD_GROWTH).max(least).min(self.most_ahead);
        let usual = end.min(position + size as u64 + MIN_NEED_BYTES);
        window.require(
            position,
            size,
            usual.max(self.bytes.end.min(position + size as u64 + ahead)),
        )
    }

    /// How much of a body lies before its module. Arrow C++ encrypts the levels of a v2 page with
    /// its values, and parquet-java leaves them plain.
    fn plain_bytes(&self, body: &[u8], level_bytes: usize) -> usize {
        let is_module = |bytes: &[u8]| claimed_size(bytes) == Some(bytes.len());
        let is_split = is_module(&body[level_bytes..]) && (self.is_from_java || !is_module(body));
        if is_split { level_bytes } else { 0 }
    }

    /// Adds the modules that follow the needed one in the window, each once. Their lengths are not
    /// authenticated yet, so a hint can be wrong, and then no need ever matches it.
    fn hint(&mut self, window: &mut Window) {
        let needed = window.modules[0];
        if self.unhinted.position <= needed.position {
            self.unhinted = following(needed);
        }
        loop {
            let (next, bytes) = (self.unhinted, window.from(self.unhinted.position));
            let Some(size) = claimed_size(bytes).filter(|&size| size <= bytes.len()) else { break };
            let is_body = next.kind == DATA_PAGE;
            if next.page > needed.page + AHEAD_PAGES || is_body && self.has_plain_levels {
                break;
            }
            if !(is_body && self.is_skipping) {
                window.modules.push(Module { size, ..next });
            }
            self.unhinted = following(Module { size, ..next });
        }
    }
}

/// The module after one of a page, without its size.
fn following(module: Module) -> Module {
    let (kind, page) = match module.kind {
        DICTIONARY_HEADER => (DICTIONARY_PAGE, 0),
        DICTIONARY_PAGE => (DATA_HEADER, 0),
        DATA_HEADER => (DATA_PAGE, module.page),
        _ => (DATA_HEADER, module.page + 1),
    };
    Module { position: module.position + module.size as u64, size: 0, kind, page, ..module }
}
