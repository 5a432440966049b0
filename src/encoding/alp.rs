//! ALP (adaptive lossless floating point): floats with few decimal digits, stored in vectors as
//! bit-packed integers with a power of ten, so 1.25 as 125 and 10^-2. Values that this would change
//! are stored whole, as exceptions.

use crate::buffer::{Cursor, Values};
use crate::error::{Result, ensure, fault};
use crate::kernel::wide::longs;
use bytemuck::cast_slice_mut;

const HEADER_BYTES: usize = 7;

// The format asks for correctly rounded constants, so none is computed from another.
const UP_64: [f64; 19] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18,
];
const DOWN_64: [f64; 19] = [
    1e0, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-11, 1e-12, 1e-13, 1e-14,
    1e-15, 1e-16, 1e-17, 1e-18,
];
const UP_32: [f32; 11] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10];
const DOWN_32: [f32; 11] = [1e0, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10];

pub struct AlpDecoder {
    vector_len: usize,
    count: usize,
    next: usize,
}

impl AlpDecoder {
    pub fn open(bytes: &[u8]) -> Result<Self> {
        let mut cursor = Cursor::new(bytes, 0);
        let [0, 0, log_len] = cursor.array()? else {
            return Err(fault!(
                Unsupported,
                "A page uses an unknown mode of the ALP encoding. Update marquetry."
            ));
        };
        ensure!((3..=15).contains(&log_len), "An ALP page has an impossible vector size.");
        Ok(Self { vector_len: 1 << log_len, count: cursor.length()?, next: 0 })
    }

    #[inline(never)]
    pub fn read(&mut self, bytes: &[u8], mut count: usize, out: &mut Values) -> Result<()> {
        ensure!(count <= self.count - self.next, "A page has fewer values than it claims.");
        let (vectors, width) = (&bytes[HEADER_BYTES..], out.layout().slot_bytes());
        while count > 0 {
            let (index, first) = (self.next / self.vector_len, self.next % self.vector_len);
            let len = self.vector_len.min(self.count - (self.next - first));
            let taken = count.min(len - first);
            let start = Cursor::new(vectors, index * 4).length()?;
            read_vector(Cursor::new(vectors, start), len, first, width, out.grow(taken)?)?;
            self.next += taken;
            count -= taken;
        }
        Ok(())
    }
}

/// Fills `out` with floats of `width` bytes, from number `first` of a vector of `len`.
fn read_vector(
    mut cursor: Cursor,
    len: usize,
    first: usize,
    width: usize,
    out: &mut [u8],
) -> Result<()> {
    let [exponent, factor] = cursor.array()?.map(usize::from);
    let exceptions = usize::from(u16::from_le_bytes(cursor.array()?));
    let base = crate::kernel::bits::load_word(cursor.take(width)?, 0);
    let bits = usize::from(cursor.byte()?);
    let exponents = if width == 4 { DOWN_32.len() } else { DOWN_64.len() };
    ensure!(
        exponent < exponents && factor <= exponent && bits <= 8 * width && exceptions <= len,
        "An ALP vector has an impossible header."
    );
    let packed = cursor.take((len * bits).div_ceil(8))?;
    let integers = longs(packed, first, bits).map(|delta| base.wrapping_add(delta));
    if width == 4 {
        for (value, integer) in cast_slice_mut::<u8, f32>(out).iter_mut().zip(integers) {
            *value = integer as i32 as f32 * UP_32[factor] * DOWN_32[exponent];
        }
    } else {
        for (value, integer) in cast_slice_mut::<u8, f64>(out).iter_mut().zip(integers) {
            *value = integer as i64 as f64 * UP_64[factor] * DOWN_64[exponent];
        }
    }

    let (positions, _) = cursor.take(2 * exceptions)?.as_chunks();
    for (position, value) in
        positions.iter().zip(cursor.take(width * exceptions)?.chunks_exact(width))
    {
        let position = usize::from(u16::from_le_bytes(*position));
        ensure!(position < len, "An ALP exception lies outside its vector.");
        if let Some(slot) =
            position.checked_sub(first).and_then(|at| out.chunks_exact_mut(width).nth(at))
        {
            slot.copy_from_slice(value);
        }
    }
    Ok(())
}
