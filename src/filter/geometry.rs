//! A `$bbox` as an expression: its own test, and tests that only prune, on the columns whose
//! statistics bound each row's box. Those are a GeoParquet covering, or native coordinates.
//!
//! ```text
//! box and ymin <= north and ymax >= south and xmin <= east and xmax >= west
//! ```
//!
//! So the rules for bounds, and the page indexes, apply to them as to any comparison.
//! <https://geoparquet.org/releases/v1.1.0/>

use super::decode::{Decoder, MALFORMED};
use super::{Domain, Expression, IntervalSet, Predicate, Scalar, Test};
use crate::buffer::Layout;
use crate::error::Result;
use crate::format::{BoundingBox, GeospatialStatistics};
use crate::geometry::{BoxPredicate, Edges, FLOAT_ERROR, GeometryType, NativeEncoding, widen};
use crate::schema::{Field, Kind};
use alloc::vec;

/// The ids of the fields that bound each row's box.
#[derive(Clone, Copy)]
struct BoundFields {
    xmin: usize,
    ymin: usize,
    xmax: usize,
    ymax: usize,
}

impl Decoder<'_> {
    /// Reads what `encodeBox` in `src/js/file/filter/encode.ts` writes.
    #[inline(never)]
    pub(super) fn box_test(&mut self, field: usize, list: Option<usize>) -> Result<Expression> {
        let (path, depth) = self.find(field, list)?;
        let is_negated = self.cursor.length()? == 1;
        let query = self.bounding_box()?;
        let file = GeospatialStatistics {
            bbox: self.bounding_box()?,
            types: self.cursor.length()? as u32,
        };
        let edges = match self.cursor.length()? {
            0 => Edges::Planar,
            1 => Edges::Spherical,
            _ => Edges::Ellipsoidal,
        };
        let part_kind = GeometryType::from_index(self.cursor.length()? as u8).kind.single();
        let covering = self.covering()?;

        let (slot, is_on_leaf) = (self.slot(&path)?, depth + 1 == path.len());
        let native = match is_on_leaf {
            true => None,
            false => Some(NativeEncoding { part_kind, y_slot: self.y_slot(&path[depth..], slot)? }),
        };
        let predicate = BoxPredicate { query, is_negated, edges, file, native };
        let mut operands = vec![];
        // A curved edge can leave the box of its vertices.
        if !is_negated && (edges == Edges::Planar || predicate.has_only_points()) {
            if let Some(fields) = covering {
                operands.push(self.meets(fields, query, !predicate.has_only_points())?);
            }
            if let Some(native) = native {
                let [x, y] = [slot, native.y_slot].map(|slot| self.filter.columns[slot].field);
                let fields = BoundFields { xmin: x, ymin: y, xmax: x, ymax: y };
                operands.push(self.meets(fields, query, false)?);
            }
        }
        let test = Test::new(slot, depth, Domain::Bytes, Predicate::Box(predicate.into()));
        operands.push(self.add(Test { is_on_leaf, ..test })?);
        Ok(Expression::And(operands))
    }

    fn bounding_box(&mut self) -> Result<BoundingBox> {
        Ok(bytemuck::cast(self.cursor.array::<{ size_of::<BoundingBox>() }>()?))
    }

    fn covering(&mut self) -> Result<Option<BoundFields>> {
        if self.cursor.length()? == 0 {
            return Ok(None);
        }
        let mut id = || self.cursor.length();
        Ok(Some(BoundFields { xmin: id()?, ymin: id()?, xmax: id()?, ymax: id()? }))
    }

    /// `path` leads from a natively encoded geometry, through its lists, to x.
    fn y_slot(&mut self, path: &[&Field], x_slot: usize) -> Result<usize> {
        let [lists @ .., coordinate, _x] = path else { return Err(MALFORMED) };
        let y = coordinate.children.get(1).filter(|y| y.children.is_empty()).ok_or(MALFORMED)?;
        let y_slot = self.slot(&self.schema.path_to_leaf(y.id))?;
        let is_double = |slot: usize| {
            self.schema.leaves[self.filter.columns[slot].index].layout == Layout::Fixed(8)
        };
        let is_native = lists.iter().all(|it| it.kind == Kind::List)
            && coordinate.kind == Kind::Struct
            && is_double(x_slot)
            && is_double(y_slot);
        is_native.then_some(y_slot).ok_or(MALFORMED)
    }

    fn meets(
        &mut self,
        BoundFields { xmin, ymin, xmax, ymax }: BoundFields,
        query: BoundingBox,
        rows_may_wrap: bool,
    ) -> Result<Expression> {
        let [west, _, east, _] = query;
        let join = if west > east { Expression::Or } else { Expression::And };
        let [west, south, east, north] = widen(query, FLOAT_ERROR);
        let mut in_x = vec![join(vec![self.below(xmin, east)?, self.above(xmax, west)?])];
        // The specification forbids a row's box to cross the antimeridian, and one that does could
        // meet any query. Its xmin is over 180° east of its xmax, so one of them is beyond ±90°.
        if rows_may_wrap {
            for (least_xmin, greatest_xmax) in [(90.0, 0.0), (0.0, -90.0)] {
                let is_east = self.within(xmin, least_xmin, 180.0)?;
                let is_west = self.within(xmax, -180.0, greatest_xmax)?;
                in_x.push(Expression::And(vec![is_east, is_west]));
            }
        }
        let (starts_below, ends_above) = (self.below(ymin, north)?, self.above(ymax, south)?);
        Ok(Expression::And(vec![starts_below, ends_above, Expression::Or(in_x)]))
    }

    fn below(&mut self, field: usize, greatest: f64) -> Result<Expression> {
        self.within(field, f64::NEG_INFINITY, greatest)
    }

    fn above(&mut self, field: usize, least: f64) -> Result<Expression> {
        self.within(field, least, f64::INFINITY)
    }

    fn within(&mut self, field: usize, least: f64, greatest: f64) -> Result<Expression> {
        let path = self.schema.path_to_leaf(field);
        path.last().ok_or(MALFORMED)?;
        let slot = self.slot(&path)?;
        let domain = Domain::of(&self.schema.leaves[self.filter.columns[slot].index]);
        if !matches!(domain, Domain::Float { bits: 32 | 64 }) {
            return Ok(Expression::constant(true));
        }
        let ordinal =
            |bound: f64| Domain::Float { bits: 64 }.scalar(&bound.to_le_bytes()).to_i128();
        let mut set = IntervalSet::new(domain, false);
        set.push(Scalar::from(ordinal(least)))?;
        set.push(Scalar::from(ordinal(greatest) + 1))?;
        let test = Test::new(slot, path.len() - 1, domain, Predicate::Intervals(set));
        self.add(Test { only_prunes: true, ..test })
    }
}
