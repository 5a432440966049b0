//! Tests many clauses of an OR at once, with a bit for each. A list of composite keys or of boxes
//! then costs one search for each column, where testing the clauses in turn would cost one for
//! each test. This is Lakshman and Stiliadis's bit-vector classification.
//!
//! For `(a = 1 and b < 5) or (a = 2 and b >= 3)`, each column has the endpoints of all its tests,
//! and for each rank the clauses that such a value lets through:
//!
//! ```text
//! a         ..0    1     2    3..       b         ..2    3 4    5..
//! clauses   none  1st   2nd   none      clauses   1st    both   2nd
//! ```
//!
//! A row matches if some clause is let through by all its values.

use super::{Expression, Filter, Predicate, Scalar, Scalars, Test};
use crate::buffer::Bitmap;
use crate::error::{OUT_OF_MEMORY, Result};
use alloc::vec::Vec;

const WORDS: usize = 8;
/// A table's size goes by the square of its clauses, so a longer list is cut into several.
pub const MAX_CLAUSES: usize = 64 * WORDS;
/// A test with more is a long `$in`, which is searched faster alone.
const MAX_ENDPOINTS: usize = 8;
const MAX_COLUMNS: usize = 8;

type Clauses = [u64; WORDS];

pub struct ClauseColumn {
    /// Among the filter's columns.
    pub slot: usize,
    pub endpoints: Scalars,
    /// For a null, and then for each rank.
    clauses: Vec<Clauses>,
}

/// An OR of ANDs of tests. An AND of ORs is the negation of one, with each test negated.
pub struct ClauseTable {
    pub columns: Vec<ClauseColumn>,
    is_negated: bool,
}

impl ClauseTable {
    /// The tests of an operand of an OR, or with `is_negated` of an AND, if a table can hold them.
    /// `slots` has the columns of the table's other clauses, and gains those of this one.
    pub fn clause<'a>(
        filter: &'a Filter,
        operand: &Expression,
        is_negated: bool,
        slots: &mut Vec<usize>,
    ) -> Option<Vec<&'a Test>> {
        let parts = match (operand, is_negated) {
            (Expression::And(parts), false) | (Expression::Or(parts), true) => parts,
            _ => core::slice::from_ref(operand),
        };
        let mut tests: Vec<&Test> = Vec::new();
        for part in parts {
            let Expression::Test(test) = part else { return None };
            let test = &filter.tests[*test];
            let is_short = match &test.predicate {
                Predicate::Intervals(set) => set.endpoints.count() <= MAX_ENDPOINTS,
                _ => false,
            };
            if !slots.contains(&test.slot) && slots.len() < MAX_COLUMNS {
                slots.push(test.slot);
            }
            let is_repeat = tests.iter().any(|earlier| earlier.slot == test.slot);
            (is_short && !is_repeat && slots.contains(&test.slot)).then(|| tests.push(test))?;
        }
        Some(tests)
    }

    pub fn new(clauses: &[Vec<&Test>], is_negated: bool) -> Result<Self> {
        let mut columns: Vec<ClauseColumn> = Vec::new();
        for test in clauses.iter().flatten() {
            if columns.iter().all(|column| column.slot != test.slot) {
                columns.push(ClauseColumn::new(test, clauses, is_negated)?);
            }
        }
        Ok(Self { columns, is_negated })
    }

    /// `ranks` has for each column, for each row, 0 for a null or one more than the value's rank.
    pub fn test(&self, ranks: &[&[u32]], rows: usize) -> Result<Bitmap> {
        let mut matches = Bitmap::default();
        for first in (0..rows).step_by(64) {
            let count = 64.min(rows - first);
            let mut passed = [[!0; WORDS]; 64];
            for (column, ranks) in self.columns.iter().zip(ranks) {
                for (passed, &rank) in passed.iter_mut().zip(&ranks[first..first + count]) {
                    let clauses = &column.clauses[rank as usize];
                    *passed = core::array::from_fn(|word| passed[word] & clauses[word]);
                }
            }
            let word = passed[..count].iter().rev().fold(0, |word, passed| {
                let any = passed.iter().fold(0, |any, word| any | word) != 0;
                word << 1 | u64::from(any != self.is_negated)
            });
            matches.push_word(word, count)?;
        }
        Ok(matches)
    }
}

impl ClauseColumn {
    /// For the column of `example`.
    fn new(example: &Test, clauses: &[Vec<&Test>], is_negated: bool) -> Result<Self> {
        let slot = example.slot;
        let tests = clauses.iter().map(|tests| {
            tests.iter().find_map(|test| match &test.predicate {
                Predicate::Intervals(set) if test.slot == slot => Some((set, test.matches_null)),
                _ => None,
            })
        });
        let mut scalars: Vec<Scalar> = Vec::new();
        for scalar in tests.clone().flatten().flat_map(|(set, _)| set.endpoints.iter()) {
            if let Err(place) = scalars.binary_search(&scalar) {
                scalars.insert(place, scalar);
            }
        }
        let mut endpoints = Scalars::new(example.domain);
        scalars.iter().try_for_each(|&scalar| endpoints.push(scalar))?;

        // Each clause's bit is first set at the ranks where it changes.
        let mut table: Vec<Clauses> = Vec::new();
        table.try_reserve_exact(scalars.len() + 2).map_err(|_| OUT_OF_MEMORY)?;
        table.resize(scalars.len() + 2, [0; WORDS]);
        for (clause, test) in tests.enumerate() {
            let mut toggle = |row: usize, is_on: bool| {
                table[row][clause / 64] ^= u64::from(is_on) << (clause % 64);
            };
            toggle(0, test.is_none_or(|(_, matches_null)| matches_null != is_negated));
            toggle(1, test.is_none_or(|(set, _)| set.has_lowest != is_negated));
            for scalar in test.iter().flat_map(|(set, _)| set.endpoints.iter()) {
                toggle(1 + endpoints.rank(scalar), true);
            }
        }
        for row in 2..table.len() {
            table[row] = core::array::from_fn(|word| table[row - 1][word] ^ table[row][word]);
        }
        Ok(Self { slot, endpoints, clauses: table })
    }
}
