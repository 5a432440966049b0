//! Decimals are unscaled integers: INT32, INT64, or big-endian bytes of any length.
//! With a scale of 2, the bytes `ff 83` are -125 and stand for -1.25.
//!
//! <https://github.com/apache/parquet-format/blob/master/LogicalTypes.md#decimal>

use super::magnitude::{MAX_TEXT_BYTES, Magnitude};
use crate::buffer::{Layout, Values};
use crate::error::{Result, fault};
use crate::format::wide_integer;
use crate::kernel::{self, bits::load_word};
use bytemuck::cast_slice_mut;

#[derive(Clone, Copy)]
pub enum Target {
    /// An Arrow decimal.
    Unscaled,
    Float {
        scale: u8,
    },
    Text {
        scale: u8,
    },
}

#[derive(Clone, Copy)]
pub struct Decimals {
    pub is_big_endian: bool,
    pub target: Target,
}

impl Decimals {
    #[inline(never)]
    pub fn convert(self, values: &Values, out: &mut Values) -> Result<()> {
        match self.target {
            Target::Unscaled if out.layout().slot_bytes() == 16 => match values.layout() {
                Layout::Fixed(width @ ..=16) => self.widen_short(values, width, out),
                _ => self.widen_all::<16>(values, out),
            },
            Target::Unscaled => self.widen_all::<32>(values, out),
            Target::Float { scale } => {
                let out = cast_slice_mut::<u8, f64>(out.grow(values.len())?);
                let mut magnitude = Magnitude::new();
                for (to, from) in out.iter_mut().zip(values.iter()) {
                    *to = match self.divide_small(from, scale) {
                        Some(quotient) => quotient,
                        None => magnitude.float_of(self.big_endian(from, &mut [0; 8]), scale)?,
                    };
                }
                Ok(())
            }
            Target::Text { scale } => {
                let (mut magnitude, mut text) = (Magnitude::new(), [0; MAX_TEXT_BYTES]);
                values.iter().try_for_each(|value| {
                    out.push(magnitude.text_of(
                        self.big_endian(value, &mut [0; 8]),
                        scale,
                        &mut text,
                    )?)
                })
            }
        }
    }

    /// The common case, where one load makes each value.
    fn widen_short(self, values: &Values, width: usize, out: &mut Values) -> Result<()> {
        let (out, _) = out.grow(values.len())?.as_chunks_mut::<16>();
        let data = values.data();
        let widen = |(to, from): (&mut [u8; 16], i64)| *to = i128::from(from).to_le_bytes();
        match (self.is_big_endian, width) {
            (true, _) => kernel::widen_big_endian(data.padded(), width, out),
            (false, 4) => {
                out.iter_mut().zip(data.typed::<i32>().iter().map(|&it| it.into())).for_each(widen)
            }
            (false, _) => out.iter_mut().zip(data.typed::<i64>().iter().copied()).for_each(widen),
        }
        Ok(())
    }

    fn widen_all<const WIDTH: usize>(self, values: &Values, out: &mut Values) -> Result<()> {
        let (out, _) = out.grow(values.len())?.as_chunks_mut::<WIDTH>();
        for (to, from) in out.iter_mut().zip(values.iter()) {
            *to = self.widen(from).ok_or(fault!(
                OutOfRange,
                "A decimal has more digits than its Arrow type can hold. Read with decimal: 'string' or 'float64'."
            ))?;
        }
        Ok(())
    }

    /// Little-endian two's complement. `None` if the value does not fit.
    #[inline]
    fn widen<const WIDTH: usize>(self, value: &[u8]) -> Option<[u8; WIDTH]> {
        if self.is_big_endian {
            return wide_integer::from_big_endian(value);
        }
        Some(wide_integer::from_i128(load_integer(value).into()))
    }

    /// The value as big-endian bytes, which `room` holds if it is an INT32 or an INT64.
    fn big_endian<'a>(self, value: &'a [u8], room: &'a mut [u8; 8]) -> &'a [u8] {
        if self.is_big_endian {
            return value;
        }
        *room = load_integer(value).to_be_bytes();
        room
    }

    /// The nearest float, if both operands are exact floats, so that only the quotient is rounded.
    #[inline]
    fn divide_small(self, value: &[u8], scale: u8) -> Option<f64> {
        let unscaled = i64::try_from(i128::from_le_bytes(self.widen(value)?)).ok()?;
        (scale <= 18 && unscaled.unsigned_abs() < 1 << 53)
            .then(|| unscaled as f64 / 10i64.pow(scale.into()) as f64)
    }
}

/// An INT32 or an INT64.
#[inline]
fn load_integer(value: &[u8]) -> i64 {
    match *value {
        [a, b, c, d] => i32::from_le_bytes([a, b, c, d]).into(),
        _ => load_word(value, 0) as i64,
    }
}
