//! The types of module, as the AAD numbers them, and how to ask for one.

use crate::page::{Module, Stop, Window};

pub const DATA_PAGE: u8 = 2;
pub const DICTIONARY_PAGE: u8 = 3;
pub const DATA_HEADER: u8 = 4;
pub const DICTIONARY_HEADER: u8 = 5;
pub const COLUMN_INDEX: u8 = 6;
pub const OFFSET_INDEX: u8 = 7;
pub const BLOOM_HEADER: u8 = 8;
pub const BLOOM_BITSET: u8 = 9;

pub const LENGTH_BYTES: usize = 4;

/// The size that the module at the start of `bytes` claims, with its length.
pub fn claimed_size(bytes: &[u8]) -> Option<usize> {
    (u32::from_le_bytes(*bytes.first_chunk()?) as usize).checked_add(LENGTH_BYTES)
}

/// Succeeds once the window's plaintext is the module's. The module must lie in the window.
pub fn require_plaintext(window: &mut Window, module: Module) -> Result<(), Stop> {
    if window.decrypted == Some(module.position) {
        return Ok(());
    }
    window.decrypted = None;
    window.plaintext.clear();
    Err(window.require_module(module))
}
