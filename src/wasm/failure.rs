//! Errors as the plain objects from which TypeScript makes a `ParquetError`.

use super::object::Object;
use crate::error::{Code, OUT_OF_MEMORY};
use crate::format::text;
use crate::plan::File;
use crate::scan::{Details, Failure};
use alloc::string::ToString;
use wasm_bindgen::JsValue;

const WASM_PAGE_BYTES: u64 = 65_536;

pub fn throw(failure: impl Into<Failure>, file: Option<&File>) -> JsValue {
    describe(failure.into(), file)
}

#[inline(never)]
fn describe(failure: Failure, file: Option<&File>) -> JsValue {
    let Details { error, mut sizes, column, row_group, offset } = *failure;
    if error == OUT_OF_MEMORY {
        sizes = [core::arch::wasm32::memory_size::<0>() as u64 * WASM_PAGE_BYTES, 1 << 32];
    }
    // As bytes, since slicing a `str` links a panic message with its Unicode tables.
    let mut bytes = error.message.as_bytes().to_vec();
    for size in sizes {
        if let Some(at) = bytes.windows(2).position(|pair| pair == b"{}") {
            bytes = [&bytes[..at], size.to_string().as_bytes(), &bytes[at + 2..]].concat();
        }
    }
    let mut message = text(&bytes);
    if error.code == Code::Corrupt {
        message += " The file is damaged: get a new copy, or write it again.";
    }
    Object::new()
        .with("code", error.code.name())
        .with("message", message)
        .with("column", file.zip(column).map(|(file, column)| file.column_path(column).join(".")))
        .with("rowGroup", row_group.map(|index| index as f64))
        .with("offset", offset.map(|offset| offset as f64))
        .into()
}
