//! Reads the filter that `src/js/file/filter/encode.ts` writes, and finds its columns.

use super::points::plain_points;
use super::{
    AnyElement, Domain, Expression, Filter, FilterColumn, Matcher, Predicate, Scalars, Test,
};
use crate::buffer::{Cursor, try_push};
use crate::error::{Error, Result, fault};
use crate::geometry;
use crate::schema::{Field, Kind, Schema};
use alloc::boxed::Box;
use alloc::vec::Vec;

pub(super) const MALFORMED: Error = fault!(InvalidOption, "The filter is malformed.");
const UNTESTABLE: Error =
    fault!(InvalidOption, "The filter names a column that has no values to test. Leave it out.");
const MAX_DEPTH: usize = 256;

const AND: usize = 0;
const OR: usize = 1;
const TEST: usize = 2;
const ANY_ELEMENT: usize = 3;
const BOX: usize = 4;

impl Filter {
    pub async fn decode(bytes: &[u8], schema: &Schema, matcher: Option<&Matcher>) -> Result<Self> {
        let cursor = Cursor::new(bytes, 0);
        let mut decoder =
            Decoder { cursor, schema, matcher, filter: Self::none(), lists: Vec::new() };
        let root = decoder.expression(None, MAX_DEPTH)?;
        let mut filter = Self { root, ..decoder.filter };
        for (test, list) in &decoder.lists {
            if let Predicate::Intervals(set) = &mut filter.tests[*test].predicate {
                set.push_values(list).await?;
            }
        }
        for test in filter.tests.iter_mut().filter(|test| test.is_on_leaf && !test.matches_null) {
            let column = &mut filter.columns[test.slot];
            test.points = plain_points(&test.predicate, &schema.leaves[column.index]);
            column.point_count += test.points.as_ref().map_or(0, Vec::len);
        }
        Ok(filter)
    }
}

pub(super) struct Decoder<'a> {
    pub cursor: Cursor<'a>,
    pub schema: &'a Schema,
    matcher: Option<&'a Matcher>,
    pub filter: Filter,
    /// The tests that are long `$in`s, with their values in any order.
    lists: Vec<(usize, Scalars)>,
}

impl<'a> Decoder<'a> {
    /// `list` is the id of the field whose elements it is about, or none for rows.
    fn expression(&mut self, list: Option<usize>, depth_left: usize) -> Result<Expression> {
        let depth_left = depth_left.checked_sub(1).ok_or(MALFORMED)?;
        let (tag, number) = (self.cursor.length()?, self.cursor.length()?);
        match tag {
            AND | OR => {
                let mut operands = Vec::new();
                for _ in 0..number {
                    try_push(&mut operands, self.expression(list, depth_left)?)?;
                }
                Ok(if tag == AND { Expression::And(operands) } else { Expression::Or(operands) })
            }
            TEST => self.test(number, list),
            BOX => geometry::check_built().and_then(|()| self.box_test(number, list)),
            ANY_ELEMENT => {
                let (path, depth) = self.find(number, list)?;
                let is_negated = self.cursor.length()? == 1;
                let first_test = self.filter.tests.len();
                let element = self.expression(Some(number), depth_left)?;
                // Any leaf under the list has its offsets, so take one that is read anyway.
                let slot = match self.filter.tests.get(first_test) {
                    _ if !path[depth].kind.is_repeated() => return Err(MALFORMED),
                    Some(test) => test.slot,
                    None => self.slot(&path)?,
                };
                Ok(Expression::Any(Box::new(AnyElement { slot, depth, is_negated, element })))
            }
            _ => Err(MALFORMED),
        }
    }

    fn test(&mut self, field: usize, list: Option<usize>) -> Result<Expression> {
        let (path, depth) = self.find(field, list)?;
        let (slot, matches_null) = (self.slot(&path)?, self.cursor.length()? == 1);
        let domain = Domain::of(&self.schema.leaves[self.filter.columns[slot].index]);
        let (predicate, values) = Predicate::decode(&mut self.cursor, domain, self.matcher)?;
        let (is_on_leaf, number) = (depth + 1 == path.len(), self.filter.tests.len());
        if !is_on_leaf && !matches!(predicate, Predicate::Constant(_)) {
            return Err(MALFORMED);
        }
        self.lists.extend(values.map(|values| (number, values)));
        self.add(Test { is_on_leaf, matches_null, ..Test::new(slot, depth, domain, predicate) })
    }

    pub fn add(&mut self, test: Test) -> Result<Expression> {
        let number = self.filter.tests.len();
        try_push(&mut self.filter.tests, test).map(|()| Expression::Test(number))
    }

    /// The path through a field to its first leaf, and the field's depth on it. The field must have
    /// one slot for each element of `list`.
    pub fn find(&self, field: usize, list: Option<usize>) -> Result<(Vec<&'a Field>, usize)> {
        let path = self.schema.path_to_leaf(field);
        let depth = path.iter().position(|it| it.id == field).ok_or(UNTESTABLE)?;
        let innermost = path[..depth].iter().rfind(|it| it.kind.is_repeated()).map(|it| it.id);
        if innermost == list { Ok((path, depth)) } else { Err(UNTESTABLE) }
    }

    /// The place among the filter's columns of the leaf that a path leads to.
    pub fn slot(&mut self, path: &[&Field]) -> Result<usize> {
        let (leaf, columns) = (path[path.len() - 1], &mut self.filter.columns);
        let Kind::Leaf { column: index, .. } = leaf.kind else { return Err(UNTESTABLE) };
        Ok(columns.iter().position(|it| it.index == index).unwrap_or_else(|| {
            columns.push(FilterColumn { index, field: leaf.id, point_count: 0 });
            columns.len() - 1
        }))
    }
}
