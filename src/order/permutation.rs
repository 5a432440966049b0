use crate::error::Result;
use crate::sort::{Item, sort};
use crate::task::{STEP, generate, pause};
use alloc::vec::Vec;

/// A list of a file's rows, as the rows to read and the order to put them in. The list `[7, 2, 7]`
/// has the rows `[2, 7]` and the positions `[1, 0, 1]`.
#[derive(Default)]
pub struct Permutation {
    /// Rising, and each once.
    pub rows: Vec<u64>,
    /// `None` if the list is just `rows`.
    pub positions: Option<Vec<u32>>,
}

impl Permutation {
    pub async fn of(list: Vec<u64>) -> Result<Self> {
        if list.is_sorted_by(|a, b| a < b) {
            return Ok(Self { rows: list, positions: None });
        }
        let item = |index: usize| Some(Item { prefix: list[index] as i64, index: index as u32 });
        let items = sort(list.len(), &item, None).await?;
        let mut positions = generate(list.len(), &|_| Some(0)).await?;
        let mut rows = list;
        rows.clear();
        for (number, item) in items.iter().enumerate() {
            if rows.last() != Some(&(item.prefix as u64)) {
                rows.push(item.prefix as u64);
            }
            positions[item.index as usize] = rows.len() as u32 - 1;
            if number % STEP == STEP - 1 {
                pause().await;
            }
        }
        Ok(Self { rows, positions: Some(positions) })
    }

    pub fn count(&self) -> usize {
        self.positions.as_ref().map_or(self.rows.len(), Vec::len)
    }

    /// The row at a place of the list.
    pub fn row(&self, place: usize) -> u64 {
        self.rows[self.positions.as_ref().map_or(place, |positions| positions[place] as usize)]
    }
}
