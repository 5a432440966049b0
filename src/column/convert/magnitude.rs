//! Long division by powers of ten, which turns a decimal of any width into text or a float.

use crate::error::{Result, over_limit};
use crate::format::wide_integer::sign_byte;

/// Enough for 1,000 digits, the largest precision in PostgreSQL. The work on a value grows with
/// the square of its length, so there has to be an end.
const MAX_VALUE_LIMBS: usize = 104;
/// The digits of the longest value, a point and a sign.
pub const MAX_TEXT_BYTES: usize = 10 * MAX_VALUE_LIMBS + 2;

/// How many zero limbs go below a value so that its quotient by 10^`scale` has over 64 bits.
const fn fraction_limbs(scale: u8) -> usize {
    scale as usize / 9 + 3
}

/// Room for a decimal's absolute value, in limbs of 32 bits with the lowest first.
pub struct Magnitude {
    limbs: [u32; MAX_VALUE_LIMBS + fraction_limbs(u8::MAX)],
    /// Without leading zeros.
    len: usize,
}

impl Magnitude {
    pub fn new() -> Self {
        Self { limbs: [0; _], len: 0 }
    }

    /// Takes big-endian two's complement, shifted up by whole limbs. Returns whether it is negative.
    fn load(&mut self, value: &[u8], shift: usize) -> Result<bool> {
        let sign = sign_byte(value);
        // One byte of sign stays, for the carry of a negation.
        let padding = value.iter().take_while(|&&byte| byte == sign).count().saturating_sub(1);
        let digits = value[padding..].rchunks(4);
        if digits.len() > MAX_VALUE_LIMBS {
            return Err(over_limit!(
                value.len() - padding,
                4 * MAX_VALUE_LIMBS,
                "A decimal has {} bytes, and the limit is {}. Leave the column out."
            ));
        }
        self.len = shift + digits.len();
        self.limbs[..shift].iter_mut().for_each(|limb| *limb = 0);
        let (is_negative, extension) = (sign != 0, sign as i8 as u32);
        let mut carry = is_negative;
        for (limb, bytes) in self.limbs[shift..].iter_mut().zip(digits) {
            let word = bytes.iter().fold(extension, |word, &byte| word << 8 | u32::from(byte));
            (*limb, carry) = (word ^ extension).overflowing_add(carry.into());
        }
        self.trim();
        Ok(is_negative)
    }

    fn trim(&mut self) {
        self.len = self.limbs[..self.len].iter().rposition(|&it| it != 0).map_or(0, |top| top + 1);
    }

    /// Returns the remainder.
    #[inline]
    fn divide(&mut self, divisor: u32) -> u32 {
        let remainder = self.limbs[..self.len].iter_mut().rev().fold(0, |remainder, limb| {
            let dividend = u64::from(remainder) << 32 | u64::from(*limb);
            *limb = (dividend / u64::from(divisor)) as u32;
            (dividend % u64::from(divisor)) as u32
        });
        self.trim();
        remainder
    }

    /// The nearest float, as parsing the decimal's text would give.
    #[inline(never)]
    pub fn float_of(&mut self, value: &[u8], mut scale: u8) -> Result<f64> {
        let shift = fraction_limbs(scale);
        let is_negative = self.load(value, shift)?;
        let mut is_inexact = false;
        while scale > 0 {
            let digits = scale.min(9);
            is_inexact |= self.divide(10u32.pow(digits.into())) != 0;
            scale -= digits;
        }
        let Some(lowest) = self.len.checked_sub(3) else { return Ok(0.0) };
        let (dropped, top) = self.limbs[..self.len].split_at(lowest);
        is_inexact |= dropped.iter().any(|&limb| limb != 0);
        // The last bit stands for all that was dropped, which is enough to break a tie.
        let bits = top.iter().rev().fold(0, |bits, &limb| bits << 32 | u128::from(limb))
            | u128::from(is_inexact);
        // With the largest exponent the product overflows to infinity, as a larger one should.
        let biased_exponent = (1023 + 32 * lowest - 32 * shift).min(2046);
        let power_of_two = f64::from_bits((biased_exponent as u64) << 52);
        Ok(bits as f64 * if is_negative { -power_of_two } else { power_of_two })
    }

    /// Writes the exact text at the end of `text`, and returns that part.
    #[inline(never)]
    pub fn text_of<'a>(
        &mut self,
        value: &[u8],
        scale: u8,
        text: &'a mut [u8; MAX_TEXT_BYTES],
    ) -> Result<&'a [u8]> {
        let (is_negative, scale) = (self.load(value, 0)?, usize::from(scale));
        let mut start = MAX_TEXT_BYTES;
        let mut prepend = |byte| {
            start -= 1;
            text[start] = byte;
        };
        // One division gives the next nine digits.
        let mut group = 0;
        for digit in 0.. {
            if digit % 9 == 0 {
                group = self.divide(1_000_000_000);
            }
            if digit > scale && self.len == 0 && group == 0 {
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
        Ok(&text[start..])
    }
}
