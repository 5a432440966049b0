use js_sys::ArrayBuffer;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReaderSync};

/// Works only inside a worker.
#[wasm_bindgen(js_name = readBlobRange)]
pub fn read_blob_range(blob: &Blob, start: f64, end: f64) -> Result<ArrayBuffer, JsValue> {
    FileReaderSync::new()?.read_as_array_buffer(&blob.slice_with_f64_and_f64(start, end)?)
}
