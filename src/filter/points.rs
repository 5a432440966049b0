//! Predicates that look for a few values, which are those that Bloom filters and dictionaries can
//! rule out.

use super::{Domain, Predicate, Scalar};
use crate::buffer::Layout;
use crate::format::PhysicalType;
use crate::schema::Leaf;
use alloc::vec::Vec;

/// With more values than this, hardly a row group lacks them all.
pub const MAX_POINTS: usize = 256;

/// Every PLAIN value that matches, if they are few and the type stores each value in one way.
pub fn plain_points(predicate: &Predicate, leaf: &Leaf) -> Option<Vec<Vec<u8>>> {
    let Predicate::Intervals(set) = predicate else { return None };
    let endpoints = &set.endpoints;
    if set.has_lowest || endpoints.count() % 2 == 1 {
        return None;
    }
    let mut points = Vec::new();
    for index in (0..endpoints.count()).step_by(2) {
        match (endpoints.get(index), endpoints.get(index + 1)) {
            (Scalar::Bytes(start), Scalar::Bytes(end)) => {
                // The next string after any other is that with a zero byte added.
                end.strip_suffix(&[0]).filter(|stem| *stem == start)?;
                points.push(start.into());
            }
            (start, end) => {
                let (start, end) = (start.to_i128(), end.to_i128());
                let is_few = |count: &i128| (1..=MAX_POINTS as i128).contains(count);
                end.checked_sub(start).filter(|count| is_few(count) && end < i128::MAX)?;
                (start..end).try_for_each(|number| push_number(number, leaf, &mut points))?;
            }
        }
        if points.len() > MAX_POINTS {
            return None;
        }
    }
    Some(points)
}

fn push_number(number: i128, leaf: &Leaf, points: &mut Vec<Vec<u8>>) -> Option<()> {
    match (Domain::of(leaf), leaf.layout) {
        (Domain::Integer { bits, is_signed }, Layout::Fixed(width))
            if leaf.physical != PhysicalType::Boolean =>
        {
            points.push(number.to_le_bytes()[..width].into());
            // Some writers sign-extend small unsigned values.
            if !is_signed && bits < 32 && number >> (bits - 1) == 1 {
                points.push((number - (1 << bits)).to_le_bytes()[..width].into());
            }
        }
        (Domain::Float { bits: bits @ (32 | 64) }, _) => {
            let magnitude = f64::from_bits(number.unsigned_abs() as u64);
            // Zero has both signs.
            for (value, applies) in [(magnitude, number >= 0), (-magnitude, number <= 0)] {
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
            points.push(number.to_be_bytes()[16 - width..].into());
        }
        _ => return None,
    }
    Some(())
}
