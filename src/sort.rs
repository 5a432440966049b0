//! A stable merge sort that pauses now and then.
//!
//! It sorts small items that stand for the real ones. Each has a 64-bit prefix of its key, which
//! decides most comparisons without a look at anything else.

use crate::error::Result;
use crate::task::{STEP, generate, pause};
use alloc::vec::Vec;
use core::cmp::Ordering;

#[derive(Clone, Copy)]
pub struct Item {
    pub prefix: i64,
    pub index: u32,
}

/// Orders two items of the same prefix by their indices. Without one, they are equal.
pub type TieBreak<'a> = Option<&'a dyn Fn(usize, usize) -> Ordering>;

/// Sorts the items that `make` gives for the numbers below `count`.
pub async fn sort(
    count: usize,
    make: &dyn Fn(usize) -> Option<Item>,
    tie_break: TieBreak<'_>,
) -> Result<Vec<Item>> {
    let mut items = generate(count, make).await?;
    let len = items.len();
    let mut spare = generate(len, &|number| Some(items[number])).await?;
    // Breaking a tie can cost as much as many comparisons of prefixes.
    let step = if tie_break.is_some() { STEP / 4 } else { STEP };
    let (mut width, mut work) = (1, 0);
    while width < len {
        for start in (0..len).step_by(2 * width) {
            let end = len.min(start + 2 * width);
            let (mut left, mut right) = items[start..end].split_at(width.min(end - start));
            for out in spare[start..end].chunks_mut(step) {
                merge(&mut left, &mut right, out, tie_break);
                work += out.len();
                if work >= step {
                    work = 0;
                    pause().await;
                }
            }
        }
        core::mem::swap(&mut items, &mut spare);
        width *= 2;
    }
    Ok(items)
}

/// Fills `out` from the fronts of two sorted runs.
#[inline(never)]
fn merge(left: &mut &[Item], right: &mut &[Item], out: &mut [Item], tie_break: TieBreak) {
    let (mut in_left, mut in_right) = (0, 0);
    for slot in out {
        let (item, is_right) = match (left.get(in_left), right.get(in_right)) {
            (Some(a), Some(b)) => {
                let is_right = match tie_break {
                    Some(order) if a.prefix == b.prefix => {
                        order(b.index as usize, a.index as usize).is_lt()
                    }
                    _ => b.prefix < a.prefix,
                };
                (core::hint::select_unpredictable(is_right, b, a), is_right)
            }
            (Some(a), None) => (a, false),
            (None, _) => (&right[in_right], true),
        };
        *slot = *item;
        in_left += usize::from(!is_right);
        in_right += usize::from(is_right);
    }
    (*left, *right) = (&left[in_left..], &right[in_right..]);
}
