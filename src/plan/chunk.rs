//! Where a column chunk and its indexes lie, checked against the file.

use super::File;
use crate::column::{ChunkPages, ChunkPlan, OffsetIndex};
use crate::encryption::page_decryptor;
use crate::error::{Result, ensure};
use crate::format::{Extent, read_locations};
use core::ops::Range;

const MAGIC_BYTES: u64 = 4;
/// More than the dictionary page header that parquet-mr before 1.2.9 leaves out of a chunk's size.
const UNCOUNTED_HEADER: u64 = 100;
/// Room for millions of pages.
const LONGEST_INDEX: u64 = 64 << 20;
/// JavaScript's numbers are exact up to here.
const LARGEST_FILE: u64 = 1 << 53;

pub fn plan_chunk(file: &File, row_group: usize, column: usize) -> Result<ChunkPlan> {
    let chunk = file.footer.chunk(row_group, column)?;
    chunk.check_readable(file.schema.leaves[column].physical)?;
    let data_end = file.data_end.unwrap_or(LARGEST_FILE);
    let (start, mut end) = (chunk.start(), chunk.start() + chunk.compressed_size);
    ensure!(
        start >= MAGIC_BYTES && end <= data_end,
        "A column chunk lies outside the file's data."
    );
    if file.footer.writer.understates_chunks() {
        end = data_end.min(end + UNCOUNTED_HEADER);
    }
    Ok(ChunkPlan {
        codec: chunk.codec,
        bytes: start..end,
        rows: file.footer.row_groups[row_group].rows,
        levels: chunk.level_count,
        is_repeated: file.schema.leaves[column].max_repetition > 0,
        offset_index: None,
        decryptor: chunk
            .is_encrypted()
            .then(|| page_decryptor(&file.footer, &chunk, (row_group, column))),
        known_pages: ChunkPages { file: file.known_pages.clone(), chunk: (row_group, column) },
        dictionary_bytes: chunk.dictionary_size(),
        uncompressed_bytes: chunk.uncompressed_size,
        page_count: chunk.page_counts.map(|(dictionary, other)| dictionary.saturating_add(other)),
    })
}

/// The bytes of a chunk's offset index, if it has one that is believed and could skip a page.
pub fn locate_offset_index(file: &File, row_group: usize, column: usize) -> Option<Range<u64>> {
    let chunk = file.footer.chunk(row_group, column).ok()?;
    let is_one_page = matches!(chunk.page_counts, Some((0, 1) | (1, 0)));
    let is_useful = believes_offset_index(file, column) && !chunk.lacks_key && !is_one_page;
    locate(file, chunk.offset_index).filter(|_| is_useful)
}

/// A chunk's offset index from its bytes, unless there is a reason to doubt it.
pub fn read_offset_index(
    file: &File,
    row_group: usize,
    column: usize,
    bytes: &[u8],
) -> Option<OffsetIndex> {
    let plan = plan_chunk(file, row_group, column).ok()?;
    let page_counts = file.footer.chunk(row_group, column).ok()?.page_counts;
    OffsetIndex::new(read_locations(bytes).ok()?, &plan.bytes, plan.rows, page_counts)
        .filter(|_| believes_offset_index(file, column))
}

fn believes_offset_index(file: &File, column: usize) -> bool {
    let is_repeated = file.schema.leaves[column].max_repetition > 0;
    (!is_repeated || file.footer.writer.indexes_repeated_columns())
        && !file.known_pages.has_false_offset_index.get()
}

/// The bytes of an index, if it has a place in the file and a size that can be held.
pub fn locate(file: &File, extent: Extent) -> Option<Range<u64>> {
    let end = extent.offset + extent.length;
    let is_held = (1..=LONGEST_INDEX.min(file.limits.page_bytes as u64)).contains(&extent.length);
    (is_held && extent.offset >= MAGIC_BYTES && end <= file.data_end.unwrap_or(LARGEST_FILE))
        .then_some(extent.offset..end)
}
