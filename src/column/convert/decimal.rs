//! Decimals are unscaled integers: INT32, INT64, or big-endian bytes of any length.

use crate::buffer::{Layout, Values};
use crate::error::Result;
use crate::format::wide_integer;
use crate::kernel::{self, bits::load_word};
use bytemuck::cast_slice_mut;

#[derive(Clone, Copy)]
pub enum Target {
    Unscaled,
    Float { scale: u8 },
    Text { scale: u8 },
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
                for (to, from) in out.iter_mut().zip(values.iter()) {
                    *to = to_float(self.widen(from)?, scale);
                }
                Ok(())
            }
            Target::Text { scale } => {
                let mut text = [0; LONGEST_TEXT];
                values
                    .iter()
                    .try_for_each(|value| out.push(to_text(self.widen(value)?, scale, &mut text)))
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
            *to = self.widen(from)?;
        }
        Ok(())
    }

    /// Little-endian two's complement.
    #[inline]
    fn widen<const WIDTH: usize>(self, value: &[u8]) -> Result<[u8; WIDTH]> {
        match *value {
            _ if self.is_big_endian => wide_integer::from_big_endian(value),
            [a, b, c, d] => Ok(wide_integer::from_i128(i32::from_le_bytes([a, b, c, d]).into())),
            _ => Ok(wide_integer::from_i128((load_word(value, 0) as i64).into())),
        }
    }
}

/// An unsigned integer in limbs of 32 bits, the lowest first.
struct Magnitude<const LIMBS: usize>([u32; LIMBS]);

impl<const LIMBS: usize> Magnitude<LIMBS> {
    /// Puts the value's magnitude in the top eight limbs, and says whether it is negative.
    fn of(value: [u8; 32]) -> (Self, bool) {
        let is_negative = value[31] >= 0x80;
        let (mut limbs, mut carry) = ([0; LIMBS], is_negative);
        for (limb, bytes) in limbs[LIMBS - 8..].iter_mut().zip(value.as_chunks().0) {
            let word = u32::from_le_bytes(*bytes);
            (*limb, carry) =
                if is_negative { (!word).overflowing_add(carry.into()) } else { (word, false) };
        }
        (Self(limbs), is_negative)
    }

    fn len(&self) -> usize {
        self.0.iter().rposition(|&limb| limb != 0).map_or(0, |top| top + 1)
    }

    /// Returns the remainder.
    #[inline]
    fn divide(&mut self, divisor: u32) -> u32 {
        let len = self.len();
        self.0[..len].iter_mut().rev().fold(0, |remainder, limb| {
            let dividend = u64::from(remainder) << 32 | u64::from(*limb);
            *limb = (dividend / u64::from(divisor)) as u32;
            (dividend % u64::from(divisor)) as u32
        })
    }
}

/// The nearest float, as parsing the decimal's text would give.
#[inline]
fn to_float(value: [u8; 32], scale: u8) -> f64 {
    let small = load_word(&value, 0) as i64;
    // Both operands are exact here, so the quotient is rounded only once.
    if scale <= 18
        && small.unsigned_abs() < 1 << 53
        && value == wide_integer::from_i128(small.into())
    {
        return small as f64 / 10i64.pow(scale.into()) as f64;
    }
    divide_exactly(value, scale)
}

fn divide_exactly(value: [u8; 32], mut scale: u8) -> f64 {
    // These leave the quotient of 1 by 10^76 more than 64 bits.
    const FRACTION_LIMBS: usize = 11;
    let (mut magnitude, is_negative) = Magnitude::<{ FRACTION_LIMBS + 8 }>::of(value);
    let mut is_inexact = false;
    while scale > 0 {
        let digits = scale.min(9);
        is_inexact |= magnitude.divide(10u32.pow(digits.into())) != 0;
        scale -= digits;
    }
    let Some(lowest) = magnitude.len().checked_sub(3) else { return 0.0 };
    let (dropped, top) = magnitude.0.split_at(lowest);
    is_inexact |= dropped.iter().any(|&limb| limb != 0);
    // The last bit stands for all that was dropped, which is enough to break a tie.
    let bits = top[..3].iter().rev().fold(0, |bits, &limb| bits << 32 | u128::from(limb))
        | u128::from(is_inexact);
    let power_of_two = f64::from_bits(((1023 + 32 * lowest - 32 * FRACTION_LIMBS) as u64) << 52);
    bits as f64 * if is_negative { -power_of_two } else { power_of_two }
}

/// Nine groups of nine digits, a point and a sign.
const LONGEST_TEXT: usize = 83;

#[inline(never)]
fn to_text(value: [u8; 32], scale: u8, text: &mut [u8; LONGEST_TEXT]) -> &[u8] {
    let (mut magnitude, is_negative) = Magnitude::<8>::of(value);
    let mut start = LONGEST_TEXT;
    let mut prepend = |byte| {
        start -= 1;
        text[start] = byte;
    };
    let (mut group, mut is_last_group) = (0, false);
    for digit in 0.. {
        if digit % 9 == 0 {
            group = magnitude.divide(1_000_000_000);
            is_last_group = magnitude.len() == 0;
        }
        if digit > scale && is_last_group && group == 0 {
            break;
        }
        if digit == scale && scale > 0 {
            prepend(b'.');
        }
        prepend(b'0' + (group % 10) as u8);
        group /= 10;
    }
    if is_negative {
        prepend(b'-');
    }
    &text[start..]
}
