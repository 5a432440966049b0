use super::File;
use crate::column::ChunkPlan;
use crate::error::{Result, ensure};
use crate::format::Extent;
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
        map: None,
        dictionary_bytes: chunk.dictionary_size(),
        uncompressed_bytes: chunk.uncompressed_size,
        page_count: chunk.page_counts.map(|(dictionary, other)| dictionary.saturating_add(other)),
    })
}

/// The bytes of an index, if it has a place in the file and a size that can be held.
pub fn locate(file: &File, extent: Extent) -> Option<Range<u64>> {
    let end = extent.offset + extent.length;
    let is_held = (1..=LONGEST_INDEX.min(file.limits.page_bytes as u64)).contains(&extent.length);
    (is_held && extent.offset >= MAGIC_BYTES && end <= file.data_end.unwrap_or(LARGEST_FILE))
        .then_some(extent.offset..end)
}
