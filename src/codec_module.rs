//! The exports of a module that holds one codec and nothing else. `src/js/engine/codecs.ts` copies
//! a page into its memory, and the core module copies the result out.

use crate::buffer::Buffer;
use crate::codec::Decompressor;
use crate::error::{Code, Result};
use crate::format::Codec;
use core::cell::RefCell;
use wasm_bindgen::prelude::*;

/// In place of an address. `codecs.ts` has the same numbers.
const NO_MEMORY: usize = 0;
const DAMAGED: usize = 1;

std::thread_local! {
    static INPUT: RefCell<Buffer> = RefCell::default();
    static OUTPUT: RefCell<Buffer> = RefCell::default();
}

/// Makes room for a compressed page, and returns its address.
#[wasm_bindgen]
pub fn supply(length: usize) -> usize {
    INPUT.with_borrow_mut(|input| {
        input.clear();
        address(input.grow(length).map(|room| &*room))
    })
}

/// Decompresses that page to exactly `size` bytes, and returns their address.
#[wasm_bindgen]
pub fn decompress(codec: usize, size: usize) -> usize {
    INPUT.with_borrow(|input| {
        OUTPUT.with_borrow_mut(|out| {
            let done = Decompressor::default().decompress(Codec(codec), input, size, out);
            address(done.map(|()| &out[..]))
        })
    })
}

fn address(bytes: Result<&[u8]>) -> usize {
    match bytes {
        Ok(bytes) => bytes.as_ptr().expose_provenance(),
        Err(error) if error.code == Code::Limit => NO_MEMORY,
        Err(_) => DAMAGED,
    }
}
