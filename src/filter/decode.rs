//! Reads the filter that `src/js/file/filter/encode.ts` writes, and finds its columns.

use super::points::plain_points;
use super::{Domain, Expression, Filter, FilterColumn, Predicate, Test};
use crate::buffer::{Cursor, try_push};
use crate::error::{Error, Result, fault};
use crate::schema::{Kind, Schema};
use alloc::vec::Vec;

const MALFORMED: Error = fault!(InvalidOption, "The filter is malformed.");
const UNTESTABLE: Error =
    fault!(InvalidOption, "The filter names a column that has no values to test. Leave it out.");
const MAX_DEPTH: usize = 256;

const AND: usize = 0;
const OR: usize = 1;
const TEST: usize = 2;

impl Filter {
    pub fn decode(bytes: &[u8], schema: &Schema) -> Result<Self> {
        let mut filter = Self::none();
        filter.root = filter.read_expression(&mut Cursor::new(bytes, 0), schema, MAX_DEPTH)?;
        Ok(filter)
    }

    fn read_expression(
        &mut self,
        cursor: &mut Cursor,
        schema: &Schema,
        depth_left: usize,
    ) -> Result<Expression> {
        let depth_left = depth_left.checked_sub(1).ok_or(MALFORMED)?;
        match cursor.length()? {
            kind @ (AND | OR) => {
                let mut operands = Vec::new();
                for _ in 0..cursor.length()? {
                    try_push(&mut operands, self.read_expression(cursor, schema, depth_left)?)?;
                }
                Ok(if kind == AND { Expression::And(operands) } else { Expression::Or(operands) })
            }
            TEST => self.read_test(cursor, schema),
            _ => Err(MALFORMED),
        }
    }

    fn read_test(&mut self, cursor: &mut Cursor, schema: &Schema) -> Result<Expression> {
        let (field, matches_null) = (cursor.length()?, cursor.length()? == 1);
        let path = schema.path_to_leaf(field);
        let depth = path.iter().position(|it| it.id == field).ok_or(UNTESTABLE)?;
        let leaf_field = path[path.len() - 1];
        let Kind::Leaf { column: index, .. } = leaf_field.kind else { return Err(UNTESTABLE) };
        if path[..=depth].iter().any(|field| field.kind.is_repeated()) {
            return Err(UNTESTABLE);
        }
        let (leaf, is_on_leaf) = (&schema.leaves[index], depth + 1 == path.len());
        let domain = Domain::of(leaf);
        let predicate = Predicate::decode(cursor, domain)?;
        if !is_on_leaf && !matches!(predicate, Predicate::Constant(_)) {
            return Err(MALFORMED);
        }
        let points = plain_points(&predicate, leaf).filter(|_| is_on_leaf && !matches_null);

        let slot = self.columns.iter().position(|it| it.index == index).unwrap_or_else(|| {
            self.columns.push(FilterColumn { index, field: leaf_field.id, point_count: 0 });
            self.columns.len() - 1
        });
        self.columns[slot].point_count += points.as_ref().map_or(0, Vec::len);
        let test = Test { slot, depth, is_on_leaf, domain, predicate, matches_null, points };
        try_push(&mut self.tests, test)?;
        Ok(Expression::Test(self.tests.len() - 1))
    }
}
