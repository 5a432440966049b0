use crate::error::Result;
use crate::thrift::{Reader, Wire};

/// As the file states them. `filter::bounds` decides what to trust.
#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics<'a> {
    pub min: Option<&'a [u8]>,
    pub max: Option<&'a [u8]>,
    /// The deprecated pair, in signed order whatever the type.
    pub signed_min: Option<&'a [u8]>,
    pub signed_max: Option<&'a [u8]>,
    pub null_count: Option<u64>,
    pub nan_count: Option<u64>,
}

impl<'a> Statistics<'a> {
    pub(super) fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let mut statistics = Self::default();
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            match (id, wire) {
                (1, Wire::Binary) => statistics.signed_max = Some(reader.binary()?),
                (2, Wire::Binary) => statistics.signed_min = Some(reader.binary()?),
                (3, Wire::Int) => statistics.null_count = reader.i64()?.try_into().ok(),
                (5, Wire::Binary) => statistics.max = Some(reader.binary()?),
                (6, Wire::Binary) => statistics.min = Some(reader.binary()?),
                (9, Wire::Int) => statistics.nan_count = reader.i64()?.try_into().ok(),
                _ => reader.skip(wire)?,
            }
        }
        Ok(statistics)
    }
}
