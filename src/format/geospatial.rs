//! <https://github.com/apache/parquet-format/blob/master/Geospatial.md>

use super::{ColumnChunk, Footer};
use crate::error::Result;
use crate::thrift::{Reader, Wire};

/// `[xmin, ymin, xmax, ymax]`. If `xmin > xmax`, it has each x from `xmin` up and from `xmax` down.
pub type BoundingBox = [f64; 4];

/// As the file states them.
#[derive(Clone, Copy, Debug)]
pub struct GeospatialStatistics {
    /// NaN where it is not given.
    pub bbox: BoundingBox,
    /// A bit for each type that is present: seven for XY, and then as many for Z, M and ZM. The bit
    /// [`Self::UNKNOWN_TYPE`] stands for any other.
    pub types: u32,
}

impl GeospatialStatistics {
    /// From point to geometry collection.
    pub const KINDS: usize = 7;
    pub const UNKNOWN_TYPE: u32 = 1 << (4 * Self::KINDS);
    pub const NONE: Self = Self { bbox: [f64::NAN; 4], types: 0 };

    /// The bit in `types` for a type code of WKB, whose thousands tell Z and M.
    fn type_bit(code: usize) -> u32 {
        match (code / 1000, code % 1000) {
            (axes @ ..4, kind @ 1..=Self::KINDS) => 1 << (Self::KINDS * axes + kind - 1),
            _ => Self::UNKNOWN_TYPE,
        }
    }

    pub fn read(mut reader: Reader) -> Result<Self> {
        let (mut statistics, mut id) = (Self::NONE, 0);
        while let Some(wire) = reader.field(&mut id)? {
            match (id, wire) {
                (1, Wire::Struct) => statistics.read_box(&mut reader)?,
                (2, Wire::List) => {
                    for _ in 0..reader.list(Wire::Int)? {
                        statistics.types |= Self::type_bit(reader.size()?);
                    }
                }
                _ => reader.skip(wire)?,
            }
        }
        Ok(statistics)
    }

    fn read_box(&mut self, reader: &mut Reader) -> Result<()> {
        let [xmin, ymin, xmax, ymax] = &mut self.bbox;
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            match (id, wire) {
                (1, Wire::Double) => *xmin = reader.f64()?,
                (2, Wire::Double) => *xmax = reader.f64()?,
                (3, Wire::Double) => *ymin = reader.f64()?,
                (4, Wire::Double) => *ymax = reader.f64()?,
                _ => reader.skip(wire)?,
            }
        }
        Ok(())
    }

    /// Those of all of a column's chunks together. `None` if a chunk with values has none.
    pub fn of_column(footer: &Footer, column: usize) -> Option<Self> {
        let mut all = Self::NONE;
        for (index, group) in footer.row_groups.iter().enumerate() {
            if group.rows > 0 {
                all.merge(Self::of_chunk(&footer.chunk(index, column).ok()?)?);
            }
        }
        Some(all)
    }

    fn of_chunk(chunk: &ColumnChunk) -> Option<Self> {
        match chunk.geospatial {
            Some(reader) => Self::read(reader).ok(),
            // DuckDB writes none for a chunk of nulls.
            None => {
                (chunk.statistics.as_ref()?.null_count? == chunk.level_count).then_some(Self::NONE)
            }
        }
    }

    /// A chunk of nulls or of empty geometries has no box, and leaves this one as it is.
    fn merge(&mut self, other: Self) {
        let [mut west, south, mut east, north] = other.bbox;
        let lacks_types = other.types == 0 && !west.is_nan();
        self.types |= if lacks_types { Self::UNKNOWN_TYPE } else { other.types };
        if west > east {
            let is_in_degrees = west <= 180.0 && east >= -180.0;
            east = if is_in_degrees { 180.0 } else { f64::INFINITY };
            west = -east;
        }
        let [xmin, ymin, xmax, ymax] = self.bbox;
        self.bbox = [xmin.min(west), ymin.min(south), xmax.max(east), ymax.max(north)];
    }
}
