//! Integers whose output type has another width or is a float, and INT96 timestamps.

use crate::buffer::{Layout, Values};
use crate::error::{Result, fault};
use crate::format::{TimeUnit, int96};
use bytemuck::cast_slice_mut;

/// Keeps the low bits of each INT32, since some writers sign-extend unsigned values.
pub fn narrow(values: &Values, out: &mut Values) -> Result<()> {
    let (wide, layout) = (values.data().typed::<u32>(), out.layout());
    let out = out.grow(wide.len())?;
    if layout == Layout::Fixed(1) {
        out.iter_mut().zip(wide).for_each(|(to, &from)| *to = from as u8);
    } else {
        cast_slice_mut::<u8, u16>(out)
            .iter_mut()
            .zip(wide)
            .for_each(|(to, &from)| *to = from as u16);
    }
    Ok(())
}

pub fn int64_to_float(values: &Values, is_signed: bool, out: &mut Values) -> Result<()> {
    let out = cast_slice_mut::<u8, f64>(out.grow(values.len())?);
    let mut is_exact = true;
    for (to, &from) in out.iter_mut().zip(values.data().typed::<i64>()) {
        let magnitude = if is_signed { from.unsigned_abs() } else { from as u64 };
        is_exact &=
            magnitude.leading_zeros() + magnitude.trailing_zeros() >= 64 - f64::MANTISSA_DIGITS;
        *to = if is_signed { from as f64 } else { magnitude as f64 };
    }
    if is_exact {
        return Ok(());
    }
    Err(fault!(
        OutOfRange,
        "A 64-bit integer would be rounded as a float64. Read with int64: 'int64'."
    ))
}

#[inline(never)]
pub fn int96_to_timestamp(values: &Values, unit: TimeUnit, out: &mut Values) -> Result<()> {
    let out = cast_slice_mut::<u8, i64>(out.grow(values.len())?);
    for (to, from) in out.iter_mut().zip(values.data().as_chunks::<12>().0) {
        let usual = int96::to_usual_micros(from).filter(|_| unit == TimeUnit::Micro);
        *to = usual.map_or_else(|| int96::to_unit(from, unit).try_into(), Ok).map_err(|_| {
            fault!(OutOfRange, "An INT96 timestamp does not fit 64 bits in this unit. Choose a coarser one with int96.")
        })?;
    }
    Ok(())
}
