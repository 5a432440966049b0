//! Output that is not in the file's order. Its rows are all decoded and held, and each batch is
//! then gathered from them.

use super::Failure;
use super::failure::Halt;
use super::pass::Pass;
use crate::buffer::Buffer;
use crate::column::Context;
use crate::error::over_limit;
use crate::limits::Limits;
use alloc::vec::Vec;

pub struct Reorder {
    /// As in a `Permutation`.
    rows: Vec<u64>,
    positions: Vec<u32>,
    /// What the held rows will take in the output, and whether they are all there.
    bytes: usize,
    is_held: bool,
    next: usize,
}

impl Reorder {
    pub fn new(rows: Vec<u64>, positions: Vec<u32>) -> Self {
        Self { rows, positions, bytes: 0, is_held: false, next: 0 }
    }

    /// Closes the columns' next batch, puts its rows' numbers into `numbers`, and counts them.
    pub fn next_batch(
        &mut self,
        pass: &mut Pass,
        numbers: &mut Buffer,
        context: &mut Context,
    ) -> Result<Option<usize>, Halt> {
        let limits = context.pages.limits;
        if !self.is_held && !pass.batcher.columns.is_empty() {
            match pass.next_batch(context)? {
                Some(rows) => self.hold(pass, rows, &limits)?,
                None => {
                    self.is_held = true;
                    pass.batcher.columns.iter_mut().for_each(|column| column.release_merged());
                }
            }
            return Err(Halt::Pause);
        }
        let left = &self.positions[self.next..];
        if left.is_empty() {
            return Ok(None);
        }
        let row_bytes = self.bytes / self.rows.len() + size_of::<u64>();
        let positions = &left[..pass.batcher.batch_rows(left.len(), row_bytes)];
        self.next += positions.len();
        pass.batcher.for_each_column(&|column| column.gather_batch(positions, &limits))?;
        numbers.clear();
        for (number, &position) in numbers.grow(positions.len())?.iter_mut().zip(positions) {
            *number = self.rows[position as usize];
        }
        Ok(Some(positions.len()))
    }

    fn hold(&mut self, pass: &mut Pass, rows: usize, limits: &Limits) -> Result<(), Failure> {
        pass.batcher.for_each_column(&|column| column.hold_batch(rows, limits))?;
        self.bytes =
            pass.batcher.columns.iter().fold(0, |sum, it| sum.saturating_add(it.held_bytes()));
        if self.bytes <= limits.output_bytes {
            return Ok(());
        }
        Err(over_limit!(
            self.bytes,
            limits.output_bytes,
            "The rows to put in order take {} bytes or more, and the limit is {}. Give a limit, select fewer columns, or raise limits.outputBytes."
        )
        .into())
    }
}
