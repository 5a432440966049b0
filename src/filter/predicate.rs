//! A filter in normal form. `src/js/file/filter` has pushed every NOT down into the tests, so a row
//! matches or does not, and SQL's third truth value is gone.

use crate::buffer::Cursor;
use crate::error::{Error, Result, fault};
use alloc::vec::Vec;

const MALFORMED: Error = fault!(InvalidOption, "The filter is malformed.");
const MAX_DEPTH: usize = 256;

/// The set of cells of one field that match.
#[derive(Clone, Debug, Default)]
pub struct Test {
    /// The id of a leaf or, for a test of nulls alone, of a struct. It lies under no list.
    pub field: usize,
    /// Rising keys. Going up through the values, matching turns on or off at each.
    pub edges: Vec<Vec<u8>>,
    /// Whether the values below the first edge match.
    pub matches_lowest: bool,
    pub matches_nan: bool,
    pub matches_null: bool,
}

impl Test {
    /// Values with the same rank lie between the same two edges.
    #[inline]
    pub fn rank(&self, key: &[u8]) -> usize {
        self.edges.partition_point(|edge| edge.as_slice() <= key)
    }

    #[inline]
    pub fn matches_rank(&self, rank: usize) -> bool {
        (rank % 2 == 1) != self.matches_lowest
    }
}

#[derive(Clone, Debug)]
pub enum Node {
    All(Vec<Node>),
    Any(Vec<Node>),
    /// An index into the filter's tests.
    Test(usize),
}

#[derive(Clone, Debug)]
pub struct Filter {
    pub root: Node,
    pub tests: Vec<Test>,
}

impl Filter {
    /// Reads what `src/js/file/filter/encode.ts` writes.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let mut tests = Vec::new();
        let root =
            read_node(&mut Cursor::new(bytes, 0), &mut tests, MAX_DEPTH).map_err(|_| MALFORMED)?;
        Ok(Self { root, tests })
    }
}

fn read_node(cursor: &mut Cursor, tests: &mut Vec<Test>, depth_left: usize) -> Result<Node> {
    let depth_left = depth_left.checked_sub(1).ok_or(MALFORMED)?;
    let (kind, count) = (cursor.length()?, cursor.length()?);
    if kind < 2 {
        let children =
            (0..count).map(|_| read_node(cursor, tests, depth_left)).collect::<Result<_>>()?;
        return Ok(if kind == 0 { Node::All(children) } else { Node::Any(children) });
    }
    let (field, flags) = (cursor.length()?, cursor.length()?);
    let read_edge = |_| cursor.length().and_then(|length| cursor.take(length)).map(Vec::from);
    tests.push(Test {
        field,
        edges: (0..count).map(read_edge).collect::<Result<_>>()?,
        matches_lowest: flags & 1 != 0,
        matches_nan: flags & 2 != 0,
        matches_null: flags & 4 != 0,
    });
    Ok(Node::Test(tests.len() - 1))
}
