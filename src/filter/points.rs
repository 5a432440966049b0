//! Tests that look up a few values, which are those that Bloom filters and dictionaries can prune.

use super::key::ordinal;
use super::{Domain, Test};
use crate::buffer::Layout;
use crate::format::PhysicalType;
use crate::schema::Leaf;
use alloc::vec::Vec;

/// With more, hardly a row group lacks them all.
const MOST_POINTS: usize = 256;

/// Every PLAIN value that matches, if they are few and the type stores each value in one way.
pub fn plain_points(test: &Test, leaf: &Leaf) -> Option<Vec<Vec<u8>>> {
    let (intervals, open_end) = test.edges.as_chunks::<2>();
    if test.matches_lowest || test.matches_nan || test.matches_null || !open_end.is_empty() {
        return None;
    }
    let mut points = Vec::new();
    for [start, end] in intervals {
        if Domain::of(leaf) == Domain::Bytes {
            // The next string after any other is that with a zero byte added.
            end.strip_suffix(&[0]).filter(|stem| stem == start)?;
            points.push(start.clone());
        } else {
            let (start, end) = (ordinal(start), ordinal(end));
            end.checked_sub(start)
                .filter(|count| (1..=MOST_POINTS as i128).contains(count) && end < i128::MAX)?;
            (start..end).try_for_each(|ordinal| push_number(ordinal, leaf, &mut points))?;
        }
        if points.len() > MOST_POINTS {
            return None;
        }
    }
    Some(points)
}

fn push_number(ordinal: i128, leaf: &Leaf, points: &mut Vec<Vec<u8>>) -> Option<()> {
    match (Domain::of(leaf), leaf.layout) {
        (Domain::Integer { bits, is_signed }, Layout::Fixed(width))
            if leaf.physical != PhysicalType::Boolean =>
        {
            points.push(ordinal.to_le_bytes()[..width].into());
            // Some writers sign-extend small unsigned values.
            if !is_signed && bits < 32 && ordinal >> (bits - 1) == 1 {
                points.push((ordinal - (1 << bits)).to_le_bytes()[..width].into());
            }
        }
        (Domain::Float { bits: bits @ (32 | 64) }, _) => {
            let magnitude = f64::from_bits(ordinal.unsigned_abs() as u64);
            // Zero has both signs.
            for (value, applies) in [(magnitude, ordinal >= 0), (-magnitude, ordinal <= 0)] {
                if applies {
                    points.push(if bits == 32 {
                        (value as f32).to_le_bytes().into()
                    } else {
                        value.to_le_bytes().into()
                    });
                }
            }
        }
        (Domain::BigEndianDecimal, Layout::Fixed(width @ ..=16)) => {
            points.push(ordinal.to_be_bytes()[16 - width..].into());
        }
        _ => return None,
    }
    Some(())
}
