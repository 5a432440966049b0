//! The two halves of the page index: where each data page lies, and its bounds.
//!
//! <https://github.com/apache/parquet-format/blob/master/PageIndex.md>

use super::Statistics;
use crate::buffer::try_push;
use crate::error::{Result, corrupt, ensure};
use crate::thrift::{Reader, Wire};
use alloc::vec::Vec;

#[derive(Clone, Copy, Debug, Default)]
pub struct PageLocation {
    pub offset: u64,
    /// With the header.
    pub size: usize,
    /// Within the row group.
    pub first_row: usize,
}

impl PageLocation {
    pub fn end(&self) -> u64 {
        self.offset + self.size as u64
    }
}

/// Reads an OffsetIndex.
pub fn read_locations(bytes: &[u8]) -> Result<Vec<PageLocation>> {
    let reader = &mut Reader::new(bytes, 0);
    let mut locations = Vec::new();
    let mut id = 0;
    while let Some(wire) = reader.field(&mut id)? {
        match (id, wire) {
            (1, Wire::List) => {
                for _ in 0..reader.list(Wire::Struct)? {
                    try_push(&mut locations, read_location(reader)?)?;
                }
            }
            _ => reader.skip(wire)?,
        }
    }
    Ok(locations)
}

fn read_location(reader: &mut Reader) -> Result<PageLocation> {
    let mut location = PageLocation::default();
    let mut id = 0;
    while let Some(wire) = reader.field(&mut id)? {
        match (id, wire) {
            (1, Wire::Int) => location.offset = reader.long_size()?,
            (2, Wire::Int) => location.size = reader.size()?,
            (3, Wire::Int) => location.first_row = reader.size()?,
            _ => reader.skip(wire)?,
        }
    }
    ensure!(location.offset > 0 && location.size > 0, "A page location lacks its offset or size.");
    Ok(location)
}

/// How the minimums and the maximums both run from page to page.
#[derive(Clone, Copy)]
pub enum BoundaryOrder {
    Unordered,
    Ascending,
    Descending,
}

/// A ColumnIndex, as a cursor into each of its parallel lists.
pub struct ColumnIndex<'a> {
    pub boundary_order: BoundaryOrder,
    null_pages: Reader<'a>,
    mins: Reader<'a>,
    maxes: Reader<'a>,
    null_counts: Option<Reader<'a>>,
    nan_counts: Option<Reader<'a>>,
}

impl<'a> ColumnIndex<'a> {
    /// Fails unless every list has an entry for each of `pages`.
    pub fn parse(bytes: &'a [u8], pages: usize) -> Result<Self> {
        let mut reader = Reader::new(bytes, 0);
        let mut lists = [None; 9];
        let mut boundary_order = BoundaryOrder::Unordered;
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            let element = match (id, wire) {
                (1, Wire::List) => Some(Wire::Byte),
                (2 | 3, Wire::List) => Some(Wire::Binary),
                (5 | 8, Wire::List) => Some(Wire::Int),
                (4, Wire::Int) => {
                    boundary_order = match reader.i64()? {
                        1 => BoundaryOrder::Ascending,
                        2 => BoundaryOrder::Descending,
                        _ => BoundaryOrder::Unordered,
                    };
                    continue;
                }
                _ => None,
            };
            if let Some(element) = element {
                let list = lists[id as usize].insert(reader);
                ensure!(
                    list.list(element)? == pages,
                    "A column index has lists of unequal length."
                );
            }
            reader.skip(wire)?;
        }
        let [_, Some(null_pages), Some(mins), Some(maxes), _, null_counts, _, _, nan_counts] =
            lists
        else {
            return Err(corrupt!("A column index lacks its bounds."));
        };
        Ok(Self { boundary_order, null_pages, mins, maxes, null_counts, nan_counts })
    }

    /// Whether the next page is said to be all null, and its statistics. A negative count fails.
    pub fn next_page(&mut self) -> Result<(bool, Statistics<'a>)> {
        let statistics = Statistics {
            min: Some(self.mins.binary()?),
            max: Some(self.maxes.binary()?),
            null_count: self.null_counts.as_mut().map(Reader::long_size).transpose()?,
            nan_count: self.nan_counts.as_mut().map(Reader::long_size).transpose()?,
            ..Statistics::default()
        };
        Ok((self.null_pages.byte()? == 1, statistics))
    }
}
