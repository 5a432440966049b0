//! <https://github.com/apache/parquet-format/blob/master/Geospatial.md>

use super::Footer;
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

    pub fn read(mut reader: Reader) -> Result<Self> {
        let (mut statistics, mut id) = (Self::NONE, 0);
        while let Some(wire) = reader.field(&mut id)? {
            match (id, wire) {
                (1, Wire::Struct) => statistics.read_box(&mut reader)?,
                (2, Wire::List) => {
                    for _ in 0..reader.list(Wire::Int)? {
                        let code = reader.size()?;
                        statistics.types |= match (code / 1000, code % 1000) {
                            (axes @ ..4, kind @ 1..=Self::KINDS) => {
                                1 << (Self::KINDS * axes + kind - 1)
                            }
                            _ => Self::UNKNOWN_TYPE,
                        };
                    }
                }
                _ => reader.skip(wire)?,
            }
        }
        Ok(statistics)
    }

    fn read_box(&mut self, reader: &mut Reader) -> Result<()> {
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            match (id, wire) {
                // The file's order is xmin, xmax, ymin, ymax.
                (1..=4, Wire::Double) => self.bbox[[0, 2, 1, 3][id as usize - 1]] = reader.f64()?,
                _ => reader.skip(wire)?,
            }
        }
        Ok(())
    }

    /// Those of all of a column's chunks together.
    pub fn of_column(footer: &Footer, column: usize) -> Option<Self> {
        let mut all: Option<Self> = None;
        for group in (0..footer.row_groups.len()).filter(|&it| footer.row_groups[it].rows > 0) {
            let mut chunk = Self::read(footer.chunk(group, column).ok()?.geospatial?).ok()?;
            let [west, _, east, _] = &mut chunk.bbox;
            match (chunk.types, west.is_nan()) {
                // So Arrow C++ describes a chunk of nulls.
                (0, true) => continue,
                (0, false) => chunk.types = Self::UNKNOWN_TYPE,
                _ => {}
            }
            if west > east {
                *east = if *west <= 180.0 && *east >= -180.0 { 180.0 } else { f64::NAN };
                *west = -*east;
            }
            let all = all.get_or_insert(chunk);
            all.types |= chunk.types;
            for (side, (all, bound)) in all.bbox.iter_mut().zip(chunk.bbox).enumerate() {
                if bound.is_nan() || if side < 2 { bound < *all } else { bound > *all } {
                    *all = bound;
                }
            }
        }
        all
    }
}
