//! `$bbox`: whether a geometry's bounding box meets a given one.
//!
//! What a file claims of its boxes only rules rows out. A claim is read in the weakest sense that a
//! writer may have meant, so that it rules out no row which the test would keep.

use super::sphere::{northernmost, southernmost};
use super::{Edges, Envelope, GeometryKind, wkb};
use crate::buffer::Values;
use crate::error::Result;
use crate::format::{BoundingBox, GeospatialStatistics};
use crate::thrift::Reader;

/// Bounds may have been rounded to the nearest FLOAT, and not outwards.
pub const FLOAT_ERROR: f64 = 2.0 * f32::EPSILON as f64;
/// A box in JSON may have been rounded to a few decimals.
const TEXT_ERROR: f64 = 1e-5;

const POINTS: u32 = GeometryKind::Point.type_bits();
const SINGLE_GEOMETRIES: u32 =
    POINTS | GeometryKind::LineString.type_bits() | GeometryKind::Polygon.type_bits();

pub struct BoxPredicate {
    pub query: BoundingBox,
    pub is_negated: bool,
    pub edges: Edges,
    /// What the file claims of the whole column.
    pub file: GeospatialStatistics,
    /// Unset for WKB.
    pub native: Option<NativeEncoding>,
}

#[derive(Clone, Copy)]
pub struct NativeEncoding {
    /// Points, line strings or polygons.
    pub part_kind: GeometryKind,
    /// The place of y among the filter's columns. The test's own slot is that of x.
    pub y_slot: usize,
}

impl BoxPredicate {
    pub fn has_only_points(&self) -> bool {
        has_only(self.file.types, POINTS)
    }

    /// Whether no row of a chunk can match, by the file's box or by the chunk's statistics.
    #[inline(never)]
    pub fn rules_out(&self, statistics: Option<Reader>) -> bool {
        let chunk = statistics.and_then(|it| GeospatialStatistics::read(it).ok());
        let is_missed = |claim, error| self.enclose(claim, error).is_some_and(|it| !self.meets(it));
        !self.is_negated
            && (is_missed(self.file, TEXT_ERROR)
                || chunk.is_some_and(|chunk| is_missed(chunk, FLOAT_ERROR)))
    }

    /// A box around the box of each geometry that a claim is about.
    fn enclose(&self, claim: GeospatialStatistics, error: f64) -> Option<BoundingBox> {
        let ([west, south, east, north], types) = (claim.bbox, claim.types);
        if !claim.bbox.iter().all(|bound| bound.is_finite()) || south > north {
            return None;
        }
        let wraps = west > east;
        let [west, mut south, east, mut north] = widen(claim.bbox, error);
        let is_curved = self.edges != Edges::Planar && !has_only(types, POINTS);
        // The box of a geometry with vertices or parts on both sides spans the gap between them.
        let never_on_both_sides = if is_curved { SINGLE_GEOMETRIES } else { POINTS };
        let has_gap = west > east && has_only(types, never_on_both_sides);
        let mut has_longitudes = !wraps || has_gap;
        // It may be the box of the vertices alone, whose edges can leave it.
        if is_curved {
            let span = east - west + if wraps { 360.0 } else { 0.0 };
            has_longitudes &= span < 180.0;
            south = southernmost(south, south, span, self.edges);
            north = northernmost(north, north, span, self.edges);
            // Beyond any rounding of a pole's latitude.
            [_, south, _, north] = widen([0.0, south, 0.0, north], error);
        }
        let [west, east] =
            if has_longitudes { [west, east] } else { [f64::NEG_INFINITY, f64::INFINITY] };
        Some([west, south, east, north])
    }

    #[inline]
    fn meets(&self, [west, south, east, north]: BoundingBox) -> bool {
        let [query_west, query_south, query_east, query_north] = self.query;
        let (starts_before, ends_after) = (west <= query_east, east >= query_west);
        let meets_in_x = match (west > east, query_west > query_east) {
            (false, false) => starts_before && ends_after,
            (true, true) => true,
            _ => starts_before || ends_after,
        };
        meets_in_x && south <= query_north && north >= query_south
    }

    #[inline]
    pub fn matches(&self, envelope: &Envelope) -> bool {
        envelope.finish().is_some_and(|bbox| self.meets(bbox)) != self.is_negated
    }

    /// Fills `matches` with a byte for each WKB value: 1 if it matches, and 0 if not.
    #[inline(never)]
    pub fn test(&self, values: &Values, matches: &mut [u8]) -> Result<()> {
        for (value, matches) in values.iter().zip(matches) {
            let mut envelope = Envelope::new(self.edges);
            wkb::parse(value, &mut envelope)?;
            *matches = self.matches(&envelope).into();
        }
        Ok(())
    }
}

fn has_only(types: u32, allowed: u32) -> bool {
    types != 0 && types & !allowed == 0
}

/// Moves each side outwards by a relative error, and by what a FLOAT would round to zero.
pub fn widen([west, south, east, north]: BoundingBox, error: f64) -> BoundingBox {
    let raise = |bound: f64| bound * (1.0 + error.copysign(bound)) + f64::from(f32::MIN_POSITIVE);
    [-raise(-west), -raise(-south), raise(east), raise(north)]
}
