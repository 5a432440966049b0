//! The parser of well-known binary, in ISO's form and in the extended one of PostGIS.
//! <https://libgeos.org/specifications/wkb/>
//!
//! ```text
//! byte order   type          count   coordinates
//! 01           02 00 00 00   2       x y x y         LINESTRING (x y, x y)
//! ```
//!
//! A polygon has a count of rings, which are laid out as lines. The other kinds have a count of
//! whole geometries. A part's place follows from the counts before it, so the parser needs no
//! stack, however deep collections nest.

use super::{GeometryKind, GeometryType};
use crate::error::{Error, Result, corrupt, ensure, fault};

const ENDS_EARLY: Error = corrupt!("A geometry is not valid WKB: it ends early.");
pub const CURVED: Error = fault!(
    Unsupported,
    "A geometry is a curve, a surface or a triangle. Read its bytes with readParquet()."
);

/// Curves, surfaces and triangles follow the seven kinds, up to this code.
const LAST_ISO_CODE: u32 = 17;
/// Extended WKB has flags where ISO adds thousands.
const Z_FLAG: u32 = 1 << 31;
const M_FLAG: u32 = 1 << 30;
const SRID_FLAG: u32 = 1 << 29;

/// Is told of a geometry's parts, in their order.
pub trait Visitor {
    /// A geometry begins, with so many rings or parts. A point or a line string counts as one.
    fn begin(&mut self, geometry: GeometryType, count: usize) -> Result<()>;

    /// A point, a line string, or the ring with this number.
    fn coordinates(&mut self, coordinates: Coordinates, ring: usize) -> Result<()>;
}

#[derive(Clone, Copy)]
pub struct Coordinates<'a> {
    /// The geometry that they are of.
    pub of: GeometryType,
    pub count: usize,
    pub numbers: &'a [[u8; 8]],
    pub is_big_endian: bool,
}

impl Coordinates<'_> {
    #[inline]
    pub fn decode(&self, number: [u8; 8]) -> f64 {
        if self.is_big_endian { f64::from_be_bytes(number) } else { f64::from_le_bytes(number) }
    }

    /// Whether there are none. WKB writes an empty point as NaNs.
    #[inline]
    pub fn is_empty(&self) -> bool {
        match self.of.kind {
            GeometryKind::Point => self.numbers.iter().all(|&it| self.decode(it).is_nan()),
            _ => self.count == 0,
        }
    }
}

#[inline(always)]
pub fn parse(bytes: &[u8], visitor: &mut impl Visitor) -> Result<()> {
    let mut parser = Parser { rest: bytes, is_big_endian: false };
    // The geometries to come. The next `parts` of them are those of a multi geometry.
    let (mut pending, mut parts, mut part_kind) = (1u64, 0, GeometryKind::Point);
    while pending > 0 {
        let geometry = parser.header()?;
        pending -= 1;
        if parts > 0 {
            ensure!(
                geometry.kind == part_kind,
                "A geometry is not valid WKB: it has a part of another type."
            );
            parts -= 1;
        }
        let count = match geometry.kind {
            GeometryKind::Point | GeometryKind::LineString => 1,
            _ => parser.count()?,
        };
        visitor.begin(geometry, count)?;
        match geometry.kind {
            GeometryKind::Point | GeometryKind::LineString | GeometryKind::Polygon => {
                for ring in 0..count {
                    visitor.coordinates(parser.coordinates(geometry)?, ring)?;
                }
            }
            GeometryKind::GeometryCollection => pending += count as u64,
            multi => (pending, parts, part_kind) = (pending + count as u64, count, multi.single()),
        }
    }
    ensure!(parser.rest.is_empty(), "A geometry is not valid WKB: bytes follow its end.");
    Ok(())
}

struct Parser<'a> {
    rest: &'a [u8],
    /// Each part states its own.
    is_big_endian: bool,
}

impl<'a> Parser<'a> {
    #[inline(always)]
    fn header(&mut self) -> Result<GeometryType> {
        let order;
        (order, self.rest) = self.rest.split_first().ok_or(ENDS_EARLY)?;
        ensure!(*order <= 1, "A geometry is not valid WKB: its byte order is unknown.");
        self.is_big_endian = *order == 0;
        let word = self.word()?;
        let code = word & (SRID_FLAG - 1);
        let (thousands, code) = (code / 1000, code % 1000);
        ensure!(
            thousands <= 3 && (1..=LAST_ISO_CODE).contains(&code),
            "A geometry is not valid WKB: its type is unknown."
        );
        if word & SRID_FLAG != 0 {
            self.word()?;
        }
        Ok(GeometryType {
            kind: *GeometryKind::ALL.get(code as usize - 1).ok_or(CURVED)?,
            has_z: thousands & 1 != 0 || word & Z_FLAG != 0,
            has_m: thousands & 2 != 0 || word & M_FLAG != 0,
        })
    }

    #[inline(always)]
    fn word(&mut self) -> Result<u32> {
        let bytes;
        (bytes, self.rest) = self.rest.split_first_chunk().ok_or(ENDS_EARLY)?;
        Ok(if self.is_big_endian { u32::from_be_bytes(*bytes) } else { u32::from_le_bytes(*bytes) })
    }

    /// Whatever is counted takes at least the four bytes of another count.
    #[inline(always)]
    fn count(&mut self) -> Result<usize> {
        let count = self.word()? as usize;
        if count <= self.rest.len() / 4 { Ok(count) } else { Err(ENDS_EARLY) }
    }

    #[inline(always)]
    fn coordinates(&mut self, of: GeometryType) -> Result<Coordinates<'a>> {
        let count = if of.kind == GeometryKind::Point { 1 } else { self.count()? };
        let numbers = self.rest.as_chunks().0.get(..count * of.width()).ok_or(ENDS_EARLY)?;
        self.rest = &self.rest[size_of_val(numbers)..];
        Ok(Coordinates { of, count, numbers, is_big_endian: self.is_big_endian })
    }
}
