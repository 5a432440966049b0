//! Errors as the plain objects from which TypeScript makes a `ParquetError`.

use super::describe::to_js;
use crate::error::{Code, OUT_OF_MEMORY};
use crate::plan::File;
use crate::scan::Failure;
use alloc::string::{String, ToString};
use serde::Serialize;
use wasm_bindgen::JsValue;

const WASM_PAGE_BYTES: u64 = 65_536;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Thrown {
    code: &'static str,
    message: String,
    column: Option<String>,
    row_group: Option<u32>,
    offset: Option<f64>,
}

pub fn throw(failure: impl Into<Failure>, file: Option<&File>) -> JsValue {
    let Failure { error, mut sizes, column, row_group, offset } = failure.into();
    if error == OUT_OF_MEMORY {
        sizes = [core::arch::wasm32::memory_size::<0>() as u64 * WASM_PAGE_BYTES, 1 << 32];
    }
    let mut message = String::from(error.message);
    for size in sizes {
        if let Some(at) = message.as_bytes().windows(2).position(|pair| pair == b"{}") {
            message = [&message[..at], &size.to_string(), &message[at + 2..]].concat();
        }
    }
    if error.code == Code::Corrupt {
        message += " The file is damaged: get a new copy, or write it again.";
    }
    to_js(&Thrown {
        code: error.code.name(),
        message,
        column: file.zip(column).map(|(file, column)| file.column_path(column).join(".")),
        row_group: row_group.map(|index| index as u32),
        offset: offset.map(|offset| offset as f64),
    })
}
