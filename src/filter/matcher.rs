//! Applies a test to physical values.

use super::key::{decimal_key, float_ordinal, ordinal};
use super::{Domain, Test};
use crate::buffer::{Buffer, Values};
use crate::error::Result;
use alloc::vec::Vec;

pub struct Matcher {
    test: Test,
    domain: Domain,
    /// For the common numeric types, the edges as `i64`s, with unsigned 64-bit ones moved down.
    edges: Vec<i64>,
    /// The rank of `i64::MIN`, from the edges that lie below every value.
    least_rank: usize,
}

impl Matcher {
    pub fn new(test: &Test, domain: Domain) -> Self {
        let shift =
            if domain == (Domain::Integer { bits: 64, is_signed: false }) { 1 << 63 } else { 0 };
        let ordinals = test.edges.iter().map(|edge| ordinal(edge).saturating_sub(shift));
        Self {
            test: test.clone(),
            domain,
            edges: ordinals.clone().filter_map(|ordinal| ordinal.try_into().ok()).collect(),
            least_rank: ordinals.filter(|&ordinal| ordinal < i64::MIN.into()).count(),
        }
    }

    /// Replaces the content of `out` by a byte for each value: 1 if it matches, and 0 if not.
    pub fn apply(&self, values: &Values, out: &mut Buffer) -> Result<()> {
        out.clear();
        let (out, data) = (out.grow::<u8>(values.len())?, values.data());
        match self.domain {
            Domain::Integer { bits: 64, is_signed } => {
                let flip = if is_signed { 0 } else { i64::MIN };
                self.apply_to(data.typed::<i64>(), out, |value| Some(value ^ flip));
            }
            Domain::Integer { .. } if values.layout().slot_bytes() == 1 => {
                self.apply_to(data.typed::<u8>(), out, |value| Some(value.into()));
            }
            Domain::Integer { bits, is_signed } => {
                let (shift, mask) = (64 - bits, if is_signed { -1 } else { (1 << bits) - 1 });
                self.apply_to(data.typed::<u32>(), out, |value| {
                    Some(i64::from(value) << shift >> shift & mask)
                });
            }
            Domain::Float { bits: 64 } => self.apply_to(data.typed::<f64>(), out, float_ordinal),
            Domain::Float { bits: 32 } => {
                self.apply_to(data.typed::<f32>(), out, |value| float_ordinal(value.into()))
            }
            _ => {
                for (matches, value) in out.iter_mut().zip(values.iter()) {
                    let key = match self.domain {
                        Domain::BigEndianDecimal => Some(decimal_key(value, &self.test.edges)?),
                        domain => domain.key(value),
                    };
                    let rank = key.map(|key| self.test.rank(&key));
                    *matches = rank
                        .map_or(self.test.matches_nan, |rank| self.test.matches_rank(rank))
                        .into();
                }
            }
        }
        Ok(())
    }

    /// `ordinal` gives `None` for NaN.
    #[inline]
    fn apply_to<T: Copy>(&self, values: &[T], out: &mut [u8], ordinal: impl Fn(T) -> Option<i64>) {
        let rank = |value: i64| match *self.edges {
            [edge] => usize::from(value >= edge),
            [low, high] => usize::from(value >= low) + usize::from(value >= high),
            _ => self.edges.partition_point(|&edge| edge <= value),
        };
        for (matches, &value) in out.iter_mut().zip(values) {
            let matches_value = |value| self.test.matches_rank(self.least_rank + rank(value));
            *matches = ordinal(value).map_or(self.test.matches_nan, matches_value).into();
        }
    }
}
