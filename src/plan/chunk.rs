use super::File;
use crate::column::ChunkPlan;
use crate::error::{Result, ensure};
use crate::format::ColumnChunk;

const MAGIC_BYTES: u64 = 4;
/// More than the dictionary page header that parquet-mr before 1.2.9 leaves out of a chunk's size.
const UNCOUNTED_HEADER: u64 = 100;
/// JavaScript's numbers are exact up to here.
const LARGEST_FILE: u64 = 1 << 53;

pub fn plan_chunk(
    file: &File,
    row_group: usize,
    column: usize,
    chunk: &ColumnChunk,
) -> Result<ChunkPlan> {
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
    let rows = file.footer.row_groups[row_group].rows;
    Ok(ChunkPlan { codec: chunk.codec, bytes: start..end, rows, levels: chunk.level_count })
}
