//! Page indexes, which are one module each, and Bloom filters, which are two.

use super::module::{BLOOM_BITSET, BLOOM_HEADER, LENGTH_BYTES, claimed_size, require_plaintext};
use crate::format::{BloomFilter, Extent};
use crate::page::{Module, Stop, Window};

/// The header's module, and the length of the bitset's after it, with room to spare.
const BLOOM_HEADER_BYTES: u64 = 256;

pub enum Decrypted {
    /// The window's plaintext is what a plain file would have.
    Plaintext,
    /// The Bloom filter goes on past the bytes that were fetched, and has this size.
    Longer(u64),
}

/// A bitset's tag covers all its blocks, so it is fetched whole. parquet-java before 1.14 does not
/// give its size.
#[inline(never)]
pub fn locate_bloom_filter(extent: Extent, data_end: Option<u64>) -> Extent {
    let left = data_end.map_or(u64::MAX, |end| end.saturating_sub(extent.offset));
    let length = if extent.length > 0 { extent.length } else { BLOOM_HEADER_BYTES.min(left) };
    Extent { length, ..extent }
}

/// Decrypts the index or the Bloom filter that `module` spans, which must lie in the window. With
/// `is_whole`, its size is known and no guess. Stops only for a need.
#[inline(never)]
pub fn decrypt_index(
    window: &mut Window,
    module: Module,
    is_whole: bool,
) -> Result<Decrypted, Stop> {
    let outcome = match module.kind {
        BLOOM_HEADER => decrypt_bloom_filter(window, module, is_whole)?,
        _ => require_plaintext(window, module).map(|()| Decrypted::Plaintext)?,
    };
    // Another column's index may claim the same place, and must pass its own check.
    window.decrypted = None;
    Ok(outcome)
}

fn decrypt_bloom_filter(
    window: &mut Window,
    both: Module,
    is_whole: bool,
) -> Result<Decrypted, Stop> {
    let bytes = &window.from(both.position)[..both.size];
    // If the header's length is false, the cipher refuses the module.
    let header_size =
        claimed_size(bytes).filter(|size| *size <= both.size.saturating_sub(LENGTH_BYTES));
    let header = Module { size: header_size.unwrap_or(0), ..both };
    let position = both.position + header.size as u64;
    let mut bitset = Module { position, size: both.size - header.size, kind: BLOOM_BITSET, ..both };
    if !is_whole && header.size > 0 {
        let size = claimed_size(&bytes[header.size..]).unwrap_or(0);
        if size > bitset.size {
            return Ok(Decrypted::Longer(header.size as u64 + size as u64));
        }
        bitset.size = size;
    }
    if window.decrypted != Some(bitset.position) {
        require_plaintext(window, header).inspect_err(|_| window.modules.push(bitset))?;
        if let Ok(filter) = BloomFilter::parse(&window.plaintext, 0) {
            // The bitset is appended, in the place of any padding.
            window.plaintext.set_len(filter.start() as usize);
            return Err(window.require_module(bitset));
        }
    }
    Ok(Decrypted::Plaintext)
}
