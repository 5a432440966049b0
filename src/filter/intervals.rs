//! Sets of a column's values, as the points at which their intervals start and end.
//!
//! `x < 3 or 5 <= x < 9` has the endpoints 3, 5 and 9. A value's *rank* is the number of endpoints
//! at or below it, and membership alternates with the rank:
//!
//! ```text
//! value    ..2   3 4   5..8   9..
//! rank      0     1     2      3
//! member   yes    no   yes     no
//! ```

use super::{Domain, Scalar, Scalars};
use crate::buffer::Values;
use crate::error::{Result, fault};
use crate::task::{STEP, pause};
use core::cmp::Ordering;

/// Values are ranked this many at a time, so that their prefixes stay in the cache.
const BLOCK: usize = 512;

/// For scalars that rise, as endpoints do.
impl Scalars {
    pub fn rank(&self, scalar: Scalar) -> usize {
        let prefix = self.domain.prefix(scalar);
        let mut high = self.prefixes.partition_point(|&endpoint| endpoint <= prefix);
        if self.domain.has_exact_prefixes() || !self.ties(high, prefix) {
            return high;
        }
        let mut low = self.prefixes[..high].partition_point(|&endpoint| endpoint < prefix);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) =
                if self.get(middle) <= scalar { (middle + 1, high) } else { (low, middle) };
        }
        low
    }

    /// Whether the last of `rank` endpoints has this prefix.
    fn ties(&self, rank: usize, prefix: i64) -> bool {
        rank > 0 && self.prefixes[rank - 1] == prefix
    }

    /// Fills `ranks` with the rank of each value.
    pub fn rank_all(&self, values: &Values, ranks: &mut [u32]) -> Result<()> {
        let mut prefixes = [0; BLOCK];
        for (ranks, first) in ranks.chunks_mut(BLOCK).zip((0..).step_by(BLOCK)) {
            let prefixes = &mut prefixes[..ranks.len()];
            self.domain.prefixes(values, first, prefixes);
            self.rank_prefixes(prefixes, ranks);
            if !self.domain.has_exact_prefixes() {
                for ((rank, &prefix), index) in ranks.iter_mut().zip(&*prefixes).zip(first..) {
                    if self.ties(*rank as usize, prefix) {
                        *rank = self.rank_value(values.get(index))? as u32;
                    }
                }
            }
        }
        Ok(())
    }

    fn rank_value(&self, value: &[u8]) -> Result<usize> {
        let scalar = self.domain.scalar(value);
        let rank = self.rank(scalar);
        if value.len() > 32 && scalar.is_saturated() && rank > 0 && self.get(rank - 1) == scalar {
            return Err(fault!(
                OutOfRange,
                "A filter cannot compare two decimals of over 256 bits. Read with decimal: 'string', and compare those."
            ));
        }
        Ok(rank)
    }

    /// A binary search for all the values side by side. They do not wait for one another, so the
    /// processor overlaps their cache misses.
    #[inline(never)]
    fn rank_prefixes(&self, prefixes: &[i64], ranks: &mut [u32]) {
        ranks.fill(0);
        if self.count() <= 2 {
            for &endpoint in &self.prefixes {
                let pairs = ranks.iter_mut().zip(prefixes);
                pairs.for_each(|(rank, &prefix)| *rank += u32::from(endpoint <= prefix));
            }
            return;
        }
        let mut undecided = self.count();
        while undecided > 0 {
            let step = undecided.div_ceil(2);
            let probes = &self.prefixes[step - 1..];
            for (rank, &prefix) in ranks.iter_mut().zip(prefixes) {
                *rank += step as u32 & u32::from(probes[*rank as usize] <= prefix).wrapping_neg();
            }
            undecided -= step;
        }
    }
}

pub struct IntervalSet {
    pub endpoints: Scalars,
    /// Whether the values below the first endpoint are members.
    pub has_lowest: bool,
}

impl IntervalSet {
    pub fn new(domain: Domain, has_lowest: bool) -> Self {
        Self { endpoints: Scalars::new(domain), has_lowest }
    }

    /// Adds the next endpoint. A literal need not fit its column, so one can lie beyond all values.
    pub fn push(&mut self, scalar: Scalar) -> Result<()> {
        match self.endpoints.domain.beyond_range(scalar) {
            Ordering::Less => self.has_lowest = !self.has_lowest,
            Ordering::Equal => self.endpoints.push(scalar)?,
            Ordering::Greater => {}
        }
        Ok(())
    }

    /// Adds an interval for each run of consecutive values, which can come in any order.
    pub async fn push_values(&mut self, values: &Scalars) -> Result<()> {
        let (sorted, mut bytes) = (values.sorted().await?, alloc::vec::Vec::new());
        let value = |place: usize| sorted.get(place).map(|item| values.get(item.index as usize));
        let mut is_open = false;
        for place in 0..sorted.len() {
            let (Some(current), next) = (value(place), value(place + 1)) else { break };
            if !is_open {
                self.push(current)?;
            }
            let successor = current.successor(&mut bytes);
            is_open = next == Some(current) || next.is_some() && next == successor;
            if let (false, Some(end)) = (is_open, successor) {
                self.push(end)?;
            }
            if place % STEP == STEP - 1 {
                pause().await;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn has_rank(&self, rank: usize) -> bool {
        (rank % 2 == 1) != self.has_lowest
    }

    pub fn contains(&self, scalar: Scalar) -> bool {
        self.has_rank(self.endpoints.rank(scalar))
    }
}
