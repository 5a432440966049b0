//! Errors as the plain objects from which TypeScript makes a `ParquetError`.

use super::describe::to_js;
use crate::error::Code;
use crate::plan::File;
use crate::scan::Failure;
use alloc::string::String;
use serde::Serialize;
use wasm_bindgen::JsValue;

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
    let Failure { error, column, row_group, offset } = failure.into();
    let remedy = if error.code == Code::Corrupt {
        " The file is damaged: get a new copy, or write it again."
    } else {
        ""
    };
    to_js(&Thrown {
        code: error.code.name(),
        message: [error.message, remedy].concat(),
        column: file.zip(column).map(|(file, column)| file.column_path(column).join(".")),
        row_group: row_group.map(|index| index as u32),
        offset: offset.map(|offset| offset as f64),
    })
}
