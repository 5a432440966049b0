//! The core module's side of `CodecModules` in `src/js/engine/codecs.ts`.

use crate::buffer::Buffer;
use crate::codec::{ExternalCodecs, UNDECODABLE};
use crate::error::{OUT_OF_MEMORY, Result};
use crate::format::Codec;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type JsCodecs;
    #[wasm_bindgen(method)]
    fn has(this: &JsCodecs, codec: usize) -> bool;
    /// Gives the page, false for a damaged one, or nothing if memory ran out.
    #[wasm_bindgen(method, js_name = decompress)]
    fn decompress_page(this: &JsCodecs, codec: usize, input: &[u8], size: usize) -> JsValue;
}

#[wasm_bindgen(js_name = hasAllCodecs)]
pub fn has_all_codecs() -> bool {
    cfg!(all(feature = "gzip", feature = "brotli"))
}

impl ExternalCodecs for JsCodecs {
    fn is_loaded(&self, codec: Codec) -> bool {
        self.has(codec.0)
    }

    fn decompress(&self, codec: Codec, input: &[u8], size: usize, out: &mut Buffer) -> Result<()> {
        let page = self.decompress_page(codec.0, input, size);
        if !page.is_object() {
            return Err(if page.is_undefined() { OUT_OF_MEMORY } else { UNDECODABLE });
        }
        page.unchecked_into::<Uint8Array>().copy_to(out.grow(size)?);
        Ok(())
    }
}
