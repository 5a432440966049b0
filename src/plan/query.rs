//! A filter tied to a file's columns.

use super::File;
use crate::error::{Error, Result, fault};
use crate::filter::{ChunkStatistics, Filter, Node, Test, Verdict, plain_points};
use crate::schema::{Field, Kind};
use alloc::vec::Vec;

const UNTESTABLE: Error =
    fault!(InvalidOption, "The filter names a column that has no values to test. Leave it out.");

pub struct BoundTest {
    pub test: Test,
    /// The leaf that is read for it: its field, or the first leaf of that struct.
    pub column: usize,
    /// Of its field, on the path down to that leaf.
    pub depth: usize,
    /// A leaf's statistics say nothing of a struct above it.
    pub is_on_leaf: bool,
    /// See [`plain_points`].
    pub points: Option<Vec<Vec<u8>>>,
}

pub struct Query {
    pub root: Node,
    pub tests: Vec<BoundTest>,
}

impl Query {
    /// Without a filter, every row matches.
    pub fn new(file: &File, filter: Option<&Filter>) -> Result<Self> {
        let Some(filter) = filter else {
            return Ok(Self { root: Node::All(Vec::new()), tests: Vec::new() });
        };
        let tests = filter.tests.iter().map(|test| bind(file, test).ok_or(UNTESTABLE));
        Ok(Self { root: filter.root.clone(), tests: tests.collect::<Result<_>>()? })
    }

    /// The tests that are undecided and on which the outcome depends.
    pub fn open_tests(&self, verdicts: &[Verdict]) -> Vec<usize> {
        let mut open = Vec::new();
        self.root.visit_open_tests(verdicts, &mut |test| open.push(test));
        open
    }
}

impl BoundTest {
    pub fn statistics<'a>(&self, file: &'a File, row_group: usize) -> Option<ChunkStatistics<'a>> {
        let leaf = &file.schema.leaves[self.column];
        ChunkStatistics::new(&file.footer, row_group, self.column, leaf).filter(|_| self.is_on_leaf)
    }

    pub fn judge_row_group(&self, file: &File, row_group: usize) -> Verdict {
        self.statistics(file, row_group).map_or(Verdict::Maybe, |it| self.test.judge(&it.bounds()))
    }
}

fn bind(file: &File, test: &Test) -> Option<BoundTest> {
    let path = path_to_leaf(&file.schema.fields, test.field);
    let depth = path.iter().position(|field| field.id == test.field)?;
    let Kind::Leaf { column, .. } = path.last()?.kind else { return None };
    if path[..=depth].iter().any(|field| field.kind.is_repeated()) {
        return None;
    }
    let is_on_leaf = depth + 1 == path.len();
    let points = plain_points(test, &file.schema.leaves[column]).filter(|_| is_on_leaf);
    Some(BoundTest { test: test.clone(), column, depth, is_on_leaf, points })
}

/// The fields from the top down to the one with this id, and on to its first leaf.
pub fn path_to_leaf(mut fields: &[Field], id: usize) -> Vec<&Field> {
    let mut path = Vec::new();
    while let Some(field) =
        fields.iter().find(|field| field.end_id() > id && field.leaf_count() > 0)
    {
        path.push(field);
        fields = &field.children;
    }
    path
}
