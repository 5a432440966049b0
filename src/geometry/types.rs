use crate::format::GeospatialStatistics;

const KINDS: usize = GeospatialStatistics::KINDS;

/// With the codes of WKB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GeometryKind {
    Point = 1,
    LineString,
    Polygon,
    MultiPoint,
    MultiLineString,
    MultiPolygon,
    GeometryCollection,
}

use GeometryKind::*;

impl GeometryKind {
    pub const ALL: [Self; KINDS] =
        [Point, LineString, Polygon, MultiPoint, MultiLineString, MultiPolygon, GeometryCollection];

    /// The kind of its parts, or itself if it is not a multi kind.
    #[inline]
    pub fn single(self) -> Self {
        match self {
            MultiPoint => Point,
            MultiLineString => LineString,
            MultiPolygon => Polygon,
            _ => self,
        }
    }

    /// Its bits in `GeospatialStatistics::types`: for XY, Z, M and ZM.
    pub const fn type_bits(self) -> u32 {
        let xy = 1 << (self as u32 - 1);
        xy | xy << KINDS | xy << (2 * KINDS) | xy << (3 * KINDS)
    }

    /// GeoArrow's names for the elements of its lists, from the outermost.
    pub fn list_elements(self) -> &'static [&'static str] {
        match self {
            Point | GeometryCollection => &[],
            LineString => &["vertices"],
            Polygon => &["rings", "vertices"],
            MultiPoint => &["points"],
            MultiLineString => &["linestrings", "vertices"],
            MultiPolygon => &["polygons", "rings", "vertices"],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GeometryType {
    pub kind: GeometryKind,
    pub has_z: bool,
    pub has_m: bool,
}

impl GeometryType {
    /// From the position of its bit in `GeospatialStatistics::types`.
    pub fn from_index(index: u8) -> Self {
        let (kind, axes) = (usize::from(index) % KINDS, usize::from(index) / KINDS);
        Self { kind: GeometryKind::ALL[kind], has_z: axes & 1 != 0, has_m: axes & 2 != 0 }
    }

    pub fn index(self) -> u8 {
        self.kind as u8 - 1 + KINDS as u8 * self.axes()
    }

    /// GeoArrow's name for the numbers of a coordinate.
    pub fn axes_name(self) -> &'static str {
        ["xy", "xyz", "xym", "xyzm"][usize::from(self.axes())]
    }

    fn axes(self) -> u8 {
        u8::from(self.has_z) + 2 * u8::from(self.has_m)
    }

    /// The numbers in a coordinate.
    #[inline]
    pub fn width(self) -> usize {
        2 + usize::from(self.has_z) + usize::from(self.has_m)
    }
}
