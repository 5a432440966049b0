//! Geometries of any mix of types, as the doubles that `src/js/values/decode/geojson.ts` makes
//! GeoJSON of. Each has its type's index, its count of rings or parts, and then those. A point, a
//! line string or a ring has a count of coordinates, and then their numbers:
//!
//! ```text
//! MULTIPOINT (7 8, EMPTY)      3 2   0 1  1 7 8   0 1  0
//! ```

use super::GeometryType;
use super::wkb::{self, Coordinates, Visitor};
use crate::buffer::{Buffer, Values};
use crate::error::Result;

#[inline(never)]
pub fn to_numbers(values: &Values, out: &mut Values) -> Result<()> {
    let mut numbers = Numbers(Buffer::default());
    for value in values.iter() {
        numbers.0.clear();
        wkb::parse(value, &mut numbers)?;
        out.push(&numbers.0)?;
    }
    Ok(())
}

struct Numbers(Buffer);

impl Visitor for Numbers {
    fn begin(&mut self, geometry: GeometryType, count: usize) -> Result<()> {
        self.0.grow(1)?[0] = [geometry.index().into(), count as f64];
        Ok(())
    }

    fn coordinates(&mut self, coordinates: Coordinates, _ring: usize) -> Result<()> {
        let count = if coordinates.is_empty() { 0 } else { coordinates.count };
        let out = self.0.grow(1 + count * coordinates.of.width())?;
        out[0] = count as f64;
        for (to, &from) in out[1..].iter_mut().zip(coordinates.numbers) {
            *to = coordinates.decode(from);
        }
        Ok(())
    }
}
