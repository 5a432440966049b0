use crate::error::Result;
use crate::thrift::{Reader, Wire};

/// As the file states them. `filter::bounds` decides what to believe.
#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics<'a> {
    /// `min_value` and `max_value`: PLAIN, without a length prefix.
    pub min: Option<&'a [u8]>,
    pub max: Option<&'a [u8]>,
    /// Whether the bound is one of the values, and not cut or rounded.
    pub is_min_exact: Option<bool>,
    pub is_max_exact: Option<bool>,
    /// `min` and `max`: in signed order, whatever the type.
    pub deprecated_min: Option<&'a [u8]>,
    pub deprecated_max: Option<&'a [u8]>,
    pub null_count: Option<u64>,
    pub nan_count: Option<u64>,
}

impl<'a> Statistics<'a> {
    pub(super) fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let mut statistics = Self::default();
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            match (id, wire) {
                (1, Wire::Binary) => statistics.deprecated_max = Some(reader.binary()?),
                (2, Wire::Binary) => statistics.deprecated_min = Some(reader.binary()?),
                (3, Wire::Int) => statistics.null_count = reader.i64()?.try_into().ok(),
                (5, Wire::Binary) => statistics.max = Some(reader.binary()?),
                (6, Wire::Binary) => statistics.min = Some(reader.binary()?),
                (7, Wire::True | Wire::False) => statistics.is_max_exact = Some(wire == Wire::True),
                (8, Wire::True | Wire::False) => statistics.is_min_exact = Some(wire == Wire::True),
                (9, Wire::Int) => statistics.nan_count = reader.i64()?.try_into().ok(),
                _ => reader.skip(wire)?,
            }
        }
        Ok(statistics)
    }

    /// Whether a bound shows that there is a value. Empty ones may only fill a place.
    pub fn has_bounds(&self) -> bool {
        let bounds = [self.min, self.max, self.deprecated_min, self.deprecated_max];
        bounds.into_iter().flatten().any(|bound| !bound.is_empty())
    }
}
