//! The bounding box of one geometry.
//!
//! With planar edges it is that of the vertices, NaN aside. As in GEOS, holes do not count. On the
//! globe an edge takes the shortest way, so it can bulge towards a pole or cross the antimeridian,
//! and a ring that goes round the globe encloses the nearer pole.

use super::sphere::{northernmost, southernmost};
use super::wkb::{Coordinates, Visitor};
use super::{GeometryKind, GeometryType};
use crate::error::Result;
use crate::format::BoundingBox;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    Planar,
    Spherical,
    Ellipsoidal,
}

pub struct Envelope {
    edges: Edges,
    bbox: BoundingBox,
    /// The least longitude from 0 up, and the greatest below 0: the sides of what crosses 180°.
    least_eastern: f64,
    greatest_western: f64,
    crosses_antimeridian: bool,
    crosses_prime_meridian: bool,
    /// How many shells enclose each pole, less the holes that do.
    around_south_pole: isize,
    around_north_pole: isize,
}

impl Envelope {
    #[inline]
    pub fn new(edges: Edges) -> Self {
        let [least, greatest] = [f64::INFINITY, f64::NEG_INFINITY];
        Self {
            edges,
            bbox: [least, least, greatest, greatest],
            least_eastern: least,
            greatest_western: greatest,
            crosses_antimeridian: false,
            crosses_prime_meridian: false,
            around_south_pole: 0,
            around_north_pole: 0,
        }
    }

    /// Adds points, a line string, or the ring of a polygon with this number.
    #[inline]
    pub fn add(
        &mut self,
        kind: GeometryKind,
        ring: usize,
        vertices: impl Iterator<Item = [f64; 2]> + Clone,
    ) {
        if self.edges != Edges::Planar {
            self.add_edges(kind, ring, &mut vertices.clone());
        } else if kind == GeometryKind::Polygon && ring > 0 {
            return;
        }
        let [mut west, mut south, mut east, mut north] = self.bbox;
        for [x, y] in vertices {
            (west, east) = (if x < west { x } else { west }, if x > east { x } else { east });
            (south, north) = (if y < south { y } else { south }, if y > north { y } else { north });
        }
        self.bbox = [west, south, east, north];
    }

    #[inline(never)]
    fn add_edges(
        &mut self,
        kind: GeometryKind,
        ring: usize,
        vertices: &mut dyn Iterator<Item = [f64; 2]>,
    ) {
        // The degrees gone east, and their sum weighted by latitude.
        let (mut turned, mut weighted, mut previous) = (0.0, 0.0, None);
        for [x, y] in vertices.filter(|[x, y]| x.is_finite() && y.is_finite()) {
            if x >= 0.0 {
                self.least_eastern = self.least_eastern.min(x);
            } else {
                self.greatest_western = self.greatest_western.max(x);
            }
            let start = previous.replace([x, y]).filter(|_| kind != GeometryKind::Point);
            let Some([start_x, start_y]) = start else { continue };
            let mut step = x - start_x;
            if step.abs() > 180.0 {
                step -= 360f64.copysign(step);
                self.crosses_antimeridian = true;
            } else {
                self.crosses_prime_meridian |= (x < 0.0) != (start_x < 0.0);
            }
            let [_, south, _, north] = &mut self.bbox;
            *south = south.min(southernmost(start_y, y, step.abs(), self.edges));
            *north = north.max(northernmost(start_y, y, step.abs(), self.edges));
            (turned, weighted) = (turned + step, weighted + step * (start_y + y));
        }
        if kind == GeometryKind::Polygon && turned.abs() > 180.0 {
            let is_northern = weighted * turned >= 0.0;
            let around =
                if is_northern { &mut self.around_north_pole } else { &mut self.around_south_pole };
            *around += if ring == 0 { 1 } else { -1 };
        }
    }

    /// `None` for an empty geometry.
    #[inline]
    pub fn finish(&self) -> Option<BoundingBox> {
        let [mut west, mut south, mut east, mut north] = self.bbox;
        if west > east || south > north {
            return None;
        }
        if self.crosses_antimeridian {
            (west, east) = (self.least_eastern, self.greatest_western);
            if self.crosses_prime_meridian || west.is_infinite() || east.is_infinite() {
                (west, east) = (f64::NEG_INFINITY, f64::INFINITY);
            }
            south = if self.around_south_pole > 0 { south.min(-90.0) } else { south };
            north = if self.around_north_pole > 0 { north.max(90.0) } else { north };
        }
        Some([west, south, east, north])
    }
}

impl Visitor for Envelope {
    #[inline(always)]
    fn begin(&mut self, _geometry: GeometryType, _count: usize) -> Result<()> {
        Ok(())
    }

    #[inline(always)]
    fn coordinates(&mut self, from: Coordinates, ring: usize) -> Result<()> {
        let vertices = from.numbers.chunks_exact(from.of.width());
        self.add(from.of.kind, ring, vertices.map(|it| [from.decode(it[0]), from.decode(it[1])]));
        Ok(())
    }
}
