//! A stable radix sort that pauses now and then. It goes through the prefixes a byte at a time,
//! from the lowest, and passes over the bytes in which they all agree.

use crate::error::Result;
use crate::sort::Item;
use crate::task::{STEP, generate, pause};
use alloc::vec::Vec;

/// Moving an item costs less than most steps of a task.
const PIECE: usize = 4 * STEP;

pub struct RadixSort {
    pub items: Vec<Item>,
    spare: Vec<Item>,
}

impl RadixSort {
    pub async fn new(items: Vec<Item>) -> Result<Self> {
        let spare = generate(items.len(), &|number| Some(items[number])).await?;
        Ok(Self { items, spare })
    }

    /// Sorts by a key of the items' indices. Equal ones stay in their order.
    pub async fn by(&mut self, key: &dyn Fn(usize) -> i64) {
        let first = self.items.first().map_or(0, |item| key(item.index as usize));
        let mut differing = 0;
        for piece in self.items.chunks_mut(STEP) {
            for item in piece {
                item.prefix = key(item.index as usize);
                differing |= item.prefix ^ first;
            }
            pause().await;
        }
        for shift in (0..64).step_by(8).filter(|shift| differing >> shift & 0xff != 0) {
            let mut places = [0; 256];
            for piece in self.items.chunks(PIECE) {
                count(piece, shift, &mut places);
                pause().await;
            }
            let mut start = 0;
            for place in &mut places {
                start += core::mem::replace(place, start);
            }
            for piece in self.items.chunks(PIECE) {
                scatter(piece, shift, &mut places, &mut self.spare);
                pause().await;
            }
            core::mem::swap(&mut self.items, &mut self.spare);
        }
    }
}

/// With its sign bit turned, a signed integer is ordered as its bytes are.
fn digit(item: &Item, shift: u32) -> usize {
    usize::from(((item.prefix ^ i64::MIN) >> shift) as u8)
}

#[inline(never)]
fn count(items: &[Item], shift: u32, counts: &mut [usize; 256]) {
    for item in items {
        counts[digit(item, shift)] += 1;
    }
}

#[inline(never)]
fn scatter(items: &[Item], shift: u32, places: &mut [usize; 256], out: &mut [Item]) {
    for item in items {
        let place = &mut places[digit(item, shift)];
        out[*place] = *item;
        *place += 1;
    }
}
