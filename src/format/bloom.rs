//! Split-block Bloom filters. A value sets one bit in each of the eight words of a single block,
//! so a probe needs only that block.
//!
//! The high 32 bits of a value's hash choose the block. The low 32, times each of eight salts,
//! choose the bit of each word.
//!
//! <https://github.com/apache/parquet-format/blob/master/BloomFilter.md>

use crate::error::{Result, ensure};
use crate::thrift::{Reader, Wire};
use core::ops::Range;

const BLOCK_BYTES: u64 = 32;
const SALTS: [u32; 8] = [
    0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31,
];

#[derive(Clone, Copy)]
pub struct BloomFilter {
    /// The file position of the first block.
    start: u64,
    blocks: u64,
}

impl BloomFilter {
    /// Reads the header, which lies at `offset` of the file.
    pub fn parse(bytes: &[u8], offset: u64) -> Result<Self> {
        let reader = &mut Reader::new(bytes, 0);
        // The algorithm, the hash and the compression are unions with one member each.
        let (mut size, mut methods) = (0, [0; 3]);
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            match (id, wire) {
                (1, Wire::Int) => size = reader.size()? as u64,
                (2..=4, Wire::Struct) => methods[id as usize - 2] = reader.member()?,
                _ => reader.skip(wire)?,
            }
        }
        ensure!(
            size > 0 && size % BLOCK_BYTES == 0 && methods == [1; 3],
            "A Bloom filter is of an unknown kind."
        );
        Ok(Self { start: offset + reader.position() as u64, blocks: size / BLOCK_BYTES })
    }

    pub fn start(self) -> u64 {
        self.start
    }

    pub fn end(self) -> u64 {
        self.start + self.blocks * BLOCK_BYTES
    }

    /// `value` is PLAIN, without a length prefix.
    pub fn hash(value: &[u8]) -> u64 {
        xxhash_rust::xxh64::xxh64(value, 0)
    }

    pub fn block_of(self, hash: u64) -> Range<u64> {
        let start = self.start + (((hash >> 32) * self.blocks) >> 32) * BLOCK_BYTES;
        start..start + BLOCK_BYTES
    }

    pub fn may_contain(block: &[u8], hash: u64) -> bool {
        let mut words = block.as_chunks().0.iter().zip(SALTS);
        words.all(|(word, salt)| {
            u32::from_le_bytes(*word) >> ((hash as u32).wrapping_mul(salt) >> 27) & 1 == 1
        })
    }
}
