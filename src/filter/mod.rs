//! Filters: their logic, their predicates, and the bounds that a file gives of its values.

mod bounds;
mod clause_table;
mod decode;
mod expression;
mod geometry;
mod intervals;
mod points;
mod predicate;
mod scalar;
mod scalars;
mod search;
mod verdict;

pub use bounds::{Bounds, ChunkStatistics, IndexFault};
pub use clause_table::{ClauseTable, MAX_CLAUSES};
pub use expression::{AnyElement, Expression};
pub use intervals::IntervalSet;
pub use points::MAX_POINTS;
pub use predicate::{Matcher, Predicate};
pub use scalar::{Domain, Scalar};
pub use scalars::Scalars;
pub use verdict::Verdict;

use alloc::vec::Vec;

/// A filter, bound to the columns of one file.
pub struct Filter {
    pub root: Expression,
    pub tests: Vec<Test>,
    pub columns: Vec<FilterColumn>,
}

/// A leaf that a filter reads.
pub struct FilterColumn {
    /// Among the schema's leaves.
    pub index: usize,
    /// The id of its field.
    pub field: usize,
    /// How many values the tests look for in all. See [`Test::points`].
    pub point_count: usize,
}

/// A predicate on one field.
pub struct Test {
    /// The leaf that is read for it, among the filter's columns. For a struct it is the first.
    pub slot: usize,
    /// Of its field, on the path down to that leaf.
    pub depth: usize,
    /// A leaf's statistics say nothing of a struct above it.
    pub is_on_leaf: bool,
    pub domain: Domain,
    pub predicate: Predicate,
    pub matches_null: bool,
    /// Whether another test implies it, so that it is of no use once pruning is over.
    pub only_prunes: bool,
    /// Every PLAIN value that matches, if they are few enough to look for in a Bloom filter.
    pub points: Option<Vec<Vec<u8>>>,
}

impl Filter {
    /// The filter that every row matches.
    pub fn none() -> Self {
        Self { root: Expression::constant(true), tests: Vec::new(), columns: Vec::new() }
    }

    /// The columns that an expression reads, each once.
    pub fn slots_of(&self, expression: &Expression) -> Vec<usize> {
        let mut slots = Vec::new();
        expression.visit(&mut |part| {
            let read = match part {
                Expression::Test(test) => {
                    [Some(self.tests[*test].slot), self.tests[*test].y_slot()]
                }
                Expression::Any(any) => [Some(any.slot), None],
                _ => return,
            };
            for slot in read {
                slots.extend(slot.filter(|slot| !slots.contains(slot)));
            }
        });
        slots
    }
}

impl Test {
    /// On a leaf, and false for a null.
    fn new(slot: usize, depth: usize, domain: Domain, predicate: Predicate) -> Self {
        let (is_on_leaf, matches_null, only_prunes, points) = (true, false, false, None);
        Self { slot, depth, is_on_leaf, domain, predicate, matches_null, only_prunes, points }
    }

    /// The second column that a `$bbox` on native coordinates reads.
    pub fn y_slot(&self) -> Option<usize> {
        Some(self.predicate.as_box()?.native?.y_slot)
    }

    pub fn judge(&self, bounds: &Bounds) -> Verdict {
        let of_nulls = Verdict::of(self.matches_null);
        match (bounds.may_have_value, bounds.may_have_null) {
            _ if self.predicate.as_box().is_some_and(|it| it.rules_out(bounds.geospatial)) => {
                Verdict::Never
            }
            _ if !self.is_on_leaf => Verdict::Maybe,
            (false, _) => of_nulls,
            (true, false) => self.predicate.judge(bounds),
            (true, true) => self.predicate.judge(bounds).join(of_nulls),
        }
    }
}
