//! The FileMetaData at the end of a file.
//!
//! <https://github.com/apache/parquet-format/blob/master/README.md#metadata>

use super::{ColumnChunk, SchemaElement, Writer};
use crate::buffer::try_push;
use crate::error::{Result, corrupt, ensure, over_limit};
use crate::limits::{MAX_COUNT, MAX_SCHEMA_ELEMENTS};
use crate::thrift::{Reader, Wire};
use alloc::vec::Vec;
use core::ops::Range;

/// The order in which a column's `min_value` and `max_value` were chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnOrder {
    TypeDefined,
    Ieee754Total,
    Int96Timestamp,
    Unrecognised,
}

#[derive(Debug, Default)]
pub struct RowGroup {
    pub rows: usize,
    pub uncompressed_size: u64,
    pub compressed_size: Option<u64>,
    /// Its part of `Footer::chunk_positions`.
    chunks: Range<usize>,
}

/// FileMetaData, partly parsed. Column chunks are most of a large footer, so opening only notes
/// where each starts, and [`Footer::chunk`] parses one when it is needed.
#[derive(Default)]
pub struct Footer {
    bytes: Vec<u8>,
    pub elements: Vec<SchemaElement>,
    pub row_groups: Vec<RowGroup>,
    pub writer: Writer,
    /// For each leaf, 1 if its key is at hand. The plaintext of its chunks' metadata has then been
    /// written over their modules.
    pub decrypted_columns: Vec<u8>,
    created_by: Option<Range<usize>>,
    key_values: Vec<(Range<usize>, Option<Range<usize>>)>,
    chunk_positions: Vec<u32>,
    column_orders: Vec<ColumnOrder>,
}

impl Footer {
    /// `bytes` is the Thrift struct, without the length and the magic behind it.
    pub fn parse(bytes: Vec<u8>) -> Result<Self> {
        let mut footer = Self::default();
        let mut has_row_groups = false;
        let reader = &mut Reader::new(&bytes, 0);
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            // Field 3, the row count, is wrong in some files. The row groups' counts are used.
            match (id, wire) {
                (2, Wire::List) => footer.read_elements(reader)?,
                (4, Wire::List) => {
                    has_row_groups = true;
                    (0..reader.list(Wire::Struct)?)
                        .try_for_each(|_| footer.read_row_group(reader))?;
                }
                (5, Wire::List) => {
                    (0..reader.list(Wire::Struct)?)
                        .try_for_each(|_| footer.read_key_value(reader))?;
                }
                (6, Wire::Binary) => footer.created_by = Some(read_range(reader)?),
                (7, Wire::List) => footer.read_column_orders(reader)?,
                _ => reader.skip(wire)?,
            }
        }
        ensure!(has_row_groups, "The footer has no list of row groups.");
        footer.bytes = bytes;
        let created_by = footer.created_by().unwrap_or_default();
        footer.writer = Writer::identify(created_by, !footer.column_orders.is_empty());
        Ok(footer)
    }

    fn read_elements(&mut self, reader: &mut Reader) -> Result<()> {
        let count = reader.list(Wire::Struct)?;
        for _ in 0..count {
            if self.elements.len() == MAX_SCHEMA_ELEMENTS {
                return Err(over_limit!(
                    count,
                    MAX_SCHEMA_ELEMENTS,
                    "The schema has {} fields, and the limit is {}. Split the file."
                ));
            }
            try_push(&mut self.elements, SchemaElement::read(reader)?)?;
        }
        Ok(())
    }

    fn read_row_group(&mut self, reader: &mut Reader) -> Result<()> {
        let first_chunk = self.chunk_positions.len();
        let mut group = RowGroup::default();
        let mut rows = None;
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            match (id, wire) {
                (1, Wire::List) => {
                    for _ in 0..reader.list(Wire::Struct)? {
                        try_push(&mut self.chunk_positions, reader.position() as u32)?;
                        reader.skip(Wire::Struct)?;
                    }
                }
                (2, Wire::Int) => group.uncompressed_size = reader.i64()?.max(0) as u64,
                (3, Wire::Int) => rows = Some(reader.long_size()?),
                (6, Wire::Int) => group.compressed_size = reader.i64()?.try_into().ok(),
                _ => reader.skip(wire)?,
            }
        }
        let rows = rows.ok_or(corrupt!("A row group has no row count."))?;
        if rows > MAX_COUNT as u64 {
            return Err(over_limit!(
                rows,
                MAX_COUNT,
                "A row group has {} rows, and the limit is {}. Write smaller row groups."
            ));
        }
        group.rows = rows as usize;
        group.chunks = first_chunk..self.chunk_positions.len();
        try_push(&mut self.row_groups, group)
    }

    fn read_key_value(&mut self, reader: &mut Reader) -> Result<()> {
        let (mut key, mut value) = (None, None);
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            match (id, wire) {
                (1, Wire::Binary) => key = Some(read_range(reader)?),
                (2, Wire::Binary) => value = Some(read_range(reader)?),
                _ => reader.skip(wire)?,
            }
        }
        key.map_or(Ok(()), |key| try_push(&mut self.key_values, (key, value)))
    }

    fn read_column_orders(&mut self, reader: &mut Reader) -> Result<()> {
        for _ in 0..reader.list(Wire::Struct)? {
            let order = match reader.member()? {
                1 => ColumnOrder::TypeDefined,
                2 => ColumnOrder::Ieee754Total,
                3 => ColumnOrder::Int96Timestamp,
                _ => ColumnOrder::Unrecognised,
            };
            try_push(&mut self.column_orders, order)?;
        }
        Ok(())
    }

    pub fn created_by(&self) -> Option<&[u8]> {
        self.created_by.clone().map(|range| &self.bytes[range])
    }

    pub fn key_values(&self) -> impl ExactSizeIterator<Item = (&[u8], Option<&[u8]>)> {
        let bytes = |range: &Range<usize>| &self.bytes[range.clone()];
        self.key_values.iter().map(move |(key, value)| (bytes(key), value.as_ref().map(bytes)))
    }

    pub fn value_of(&self, key: &[u8]) -> Option<&[u8]> {
        self.key_values().find(|pair| pair.0 == key)?.1
    }

    /// Old DuckDB and parquet-rs leave the orders out, yet mean the types' own. [`Writer`] says
    /// whose bounds are believed without them.
    pub fn column_order(&self, column: usize) -> ColumnOrder {
        self.column_orders.get(column).copied().unwrap_or(ColumnOrder::TypeDefined)
    }

    /// Chunks are matched to leaves by position, because arrow-rs can leave their paths out.
    pub fn check_chunk_counts(&self, columns: usize) -> Result<()> {
        let fits = |group: &RowGroup| {
            group.chunks.len() == columns || group.rows == 0 && group.chunks.is_empty()
        };
        ensure!(self.row_groups.iter().all(fits), "A row group's columns are not the schema's.");
        Ok(())
    }

    pub fn chunk_count(&self, row_group: usize) -> usize {
        self.row_groups[row_group].chunks.len()
    }

    /// Panics unless the row group has the column.
    pub fn chunk(&self, row_group: usize, column: usize) -> Result<ColumnChunk<'_>> {
        let position = self.chunk_positions[self.row_groups[row_group].chunks.clone()][column];
        let mut chunk = ColumnChunk::read(&mut Reader::new(&self.bytes, position as usize))?;
        if cfg!(feature = "decryption") && self.decrypted_columns.get(column) == Some(&1) {
            chunk.use_decrypted()?;
        }
        Ok(chunk)
    }
}

fn read_range(reader: &mut Reader) -> Result<Range<usize>> {
    let length = reader.binary()?.len();
    Ok(reader.position() - length..reader.position())
}
