//! The CRC-32 of pages and of gzip members.
//!
//! Wasm has no carry-less multiply, and tables take longer than decoding does. But the CRC's
//! polynomial divides x^300 + x^155 + x^117 + x^89 + 1, and so also the same with x^64 for x.
//! Dividing by that takes four XORs a word, and leaves a short remainder with the same CRC.

const DEGREE: usize = 300;
/// The divisor's exponents below the highest. As positions among the last `DEGREE` quotient words,
/// they pick the words to XOR into the next one.
const POWERS: [usize; 4] = [0, 89, 117, 155];
const BLOCK_WORDS: usize = 1024;
/// A CRC starts as if the first four bytes were inverted.
const START: u64 = u32::MAX as u64;

#[inline(never)]
pub fn crc32(bytes: &[u8]) -> u32 {
    if bytes.len() < 2 * 8 * DEGREE {
        return crc32_by_tables(bytes);
    }
    let (body, tail) = bytes.split_at((bytes.len() / 8 - DEGREE) * 8);
    let mut quotient = [0; DEGREE + BLOCK_WORDS];
    quotient[0] = START;
    for block in body.as_chunks::<8>().0.chunks(BLOCK_WORDS) {
        divide(block, &mut quotient);
    }

    quotient[DEGREE..2 * DEGREE].fill(0);
    let mut remainder = [0; 8 * (DEGREE + 1)];
    remainder[..tail.len()].copy_from_slice(tail);
    for (at, word) in remainder.as_chunks_mut::<8>().0[..DEGREE].iter_mut().enumerate() {
        // The tables will invert the start again.
        let start = if at == 0 { START } else { 0 };
        *word = (u64::from_le_bytes(*word) ^ carry(&quotient, at) ^ start).to_le_bytes();
    }
    crc32_by_tables(&remainder[..tail.len()])
}

/// On entry and on return, `quotient` starts with the last `DEGREE` words of the quotient so far.
#[inline(never)]
fn divide(block: &[[u8; 8]], quotient: &mut [u64; DEGREE + BLOCK_WORDS]) {
    let block = &block[..block.len().min(BLOCK_WORDS)];
    for (at, word) in block.iter().enumerate() {
        quotient[DEGREE + at] = u64::from_le_bytes(*word) ^ carry(quotient, at);
    }
    quotient.copy_within(block.len()..block.len() + DEGREE, 0);
}

#[inline(always)]
fn carry(quotient: &[u64; DEGREE + BLOCK_WORDS], at: usize) -> u64 {
    let [a, b, c, d] = POWERS;
    quotient[at + a] ^ quotient[at + b] ^ quotient[at + c] ^ quotient[at + d]
}

/// gzip links these tables anyway.
#[cfg(feature = "gzip")]
fn crc32_by_tables(bytes: &[u8]) -> u32 {
    zlib_rs::crc32::crc32(0, bytes)
}

/// Fills its tables on first use: as constants they would not compress, and add 8 kB to a download.
#[cfg(not(feature = "gzip"))]
fn crc32_by_tables(bytes: &[u8]) -> u32 {
    use crc::{CRC_32_ISO_HDLC, Crc, Table};
    use once_cell::race::OnceBox;

    static TABLES: OnceBox<Crc<u32, Table<16>>> = OnceBox::new();
    let fill = || Crc::<u32, Table<16>>::new(core::hint::black_box(&CRC_32_ISO_HDLC)).into();
    TABLES.get_or_init(fill).checksum(bytes)
}
