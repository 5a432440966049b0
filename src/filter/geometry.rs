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
use crate::geometry::{BoxPredicate, Edges, FLOAT_ERROR, widen};
use crate::schema::Kind;
use alloc::vec;

impl Decoder<'_> {
    #[inline(never)]
    pub(super) fn box_test(&mut self, field: usize, list: Option<usize>) -> Result<Expression> {
        let (path, depth) = self.find(field, list)?;
        let is_negated = self.cursor.length()? == 1;
        let mut predicate = BoxPredicate::decode(&mut self.cursor, is_negated)?;
        let (slot, is_on_leaf) = (self.slot(&path)?, depth + 1 == path.len());
        if !is_on_leaf {
            let y = path[path.len() - 1].id + 1;
            let [lists @ .., coordinate, _] = &path[depth..] else { return Err(MALFORMED) };
            let y_slot = self.slot(&self.schema.path_to_leaf(y))?;
            let is_double = |slot: usize| {
                self.schema.leaves[self.filter.columns[slot].index].layout == Layout::Fixed(8)
            };
            let is_native = lists.iter().all(|it| it.kind == Kind::List)
                && coordinate.kind == Kind::Struct
                && coordinate
                    .children
                    .get(1)
                    .is_some_and(|it| it.id == y && it.children.is_empty())
                && is_double(slot)
                && is_double(y_slot);
            if !is_native {
                return Err(MALFORMED);
            }
            predicate.y_slot = Some(y_slot);
        }
        let coordinates = predicate.y_slot.map(|y| {
            let [x, y] = [slot, y].map(|slot| self.filter.columns[slot].field);
            [x, y, x, y]
        });
        // A row's edges can leave the box of its vertices.
        let is_bounded = predicate.edges == Edges::Planar || predicate.has_only_points();
        let may_wrap = !predicate.has_only_points();
        let mut operands = vec![];
        if !is_negated && is_bounded {
            if let Some(fields) = predicate.covering {
                operands.push(self.meets(fields, predicate.query, may_wrap)?);
            }
            if let Some(fields) = coordinates {
                operands.push(self.meets(fields, predicate.query, false)?);
            }
        }
        let test = Test::new(slot, depth, Domain::Bytes, Predicate::Box(predicate.into()));
        operands.push(self.add(Test { is_on_leaf, ..test })?);
        Ok(Expression::And(operands))
    }

    fn meets(&mut self, fields: [usize; 4], query: [f64; 4], may_wrap: bool) -> Result<Expression> {
        let ([xmin, ymin, xmax, ymax], [west, south, east, north]) =
            (fields, widen(query, FLOAT_ERROR));
        let join = if query[0] > query[2] { Expression::Or } else { Expression::And };
        let mut in_x = vec![join(vec![self.below(xmin, east)?, self.above(xmax, west)?])];
        // A row that crosses the antimeridian has its xmin over 180° east of its xmax, which the
        // specification forbids. Its box could lie anywhere.
        for (west, east) in [(90.0, 0.0), (0.0, -90.0)].into_iter().filter(|_| may_wrap) {
            let sides = vec![self.within(xmin, west, 180.0)?, self.within(xmax, -180.0, east)?];
            in_x.push(Expression::And(sides));
        }
        let in_y = [self.below(ymin, north)?, self.above(ymax, south)?];
        Ok(Expression::And(in_y.into_iter().chain([Expression::Or(in_x)]).collect()))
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
