//! The exports for `src/js/file/decryption`. Only a file opened with `decryption` calls them.

use super::failure::throw;
use super::footer::{Footer, copy_in};
use super::object::{Object, array};
use super::scan::Scan;
use crate::encryption::{ColumnCrypto, FileCrypto};
use crate::error::Result;
use crate::page::Window;
use crate::plan::{File, Query};
use crate::scan::Failure;
use alloc::rc::Rc;
use alloc::vec::Vec;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = fileCrypto)]
pub fn file_crypto(footer: &Uint8Array, is_encrypted: bool) -> Result<JsValue, JsValue> {
    describe_file(footer, is_encrypted).map_err(|error| throw(error, None))
}

#[wasm_bindgen]
impl Footer {
    #[wasm_bindgen(js_name = columnCrypto)]
    pub fn column_crypto(&self, column: usize) -> Result<JsValue, JsValue> {
        describe_column(&self.0, column).map_err(|failure| throw(failure, Some(&self.0)))
    }

    /// Call it before the first scan.
    #[wasm_bindgen(js_name = setDecrypted)]
    pub fn set_decrypted(&mut self, columns: Vec<u8>) {
        if let Some(file) = Rc::get_mut(&mut self.0) {
            file.footer.decrypted_columns = columns;
        }
    }
}

#[wasm_bindgen]
impl Scan {
    #[wasm_bindgen(js_name = passColumns)]
    pub fn pass_columns(&self) -> Vec<f64> {
        self.scan.query().map(list_columns).unwrap_or_default()
    }

    #[wasm_bindgen(js_name = needModules)]
    pub fn need_modules(&mut self) -> Vec<f64> {
        self.scan.window().map(list_modules).unwrap_or_default()
    }
}

#[inline(never)]
fn describe_file(footer: &Uint8Array, is_encrypted: bool) -> Result<JsValue> {
    let bytes = copy_in(footer)?;
    let Some(crypto) = FileCrypto::parse(&bytes, is_encrypted)? else {
        return Ok(JsValue::UNDEFINED);
    };
    Ok(Object::new()
        .with("isCtr", crypto.is_ctr)
        .with("aadPrefix", crypto.aad_prefix.map(Uint8Array::from))
        .with("aadFileUnique", crypto.aad_file_unique.map(Uint8Array::from))
        .with("supplyAadPrefix", crypto.supply_aad_prefix)
        .with("keyMetadata", Uint8Array::from(crypto.key_metadata))
        .with("end", crypto.end as f64)
        .into())
}

#[inline(never)]
fn describe_column(file: &File, column: usize) -> Result<JsValue, Failure> {
    let footer = &file.footer;
    let (mut key_metadata, mut plain_chunks, chunks) = (None, 0.0, Array::new());
    for row_group in (0..footer.row_groups.len()).filter(|&it| footer.chunk_count(it) > 0) {
        let crypto = ColumnCrypto::of(footer, row_group, column)
            .map_err(|error| Failure::in_column(error, column).in_row_group(Some(row_group)))?;
        let Some(crypto) = crypto else {
            plain_chunks += 1.0;
            continue;
        };
        // A column has one key. A chunk under another then fails its tags.
        key_metadata = key_metadata.or(crypto.key_metadata);
        let metadata =
            crypto.metadata.map(|it| array([it.start as f64, it.end as f64].into_iter()));
        chunks.push(&Object::new().with("rowGroup", row_group as f64).with("metadata", metadata));
    }
    Ok(Object::new()
        .with("path", super::object::strings(&file.column_path(column)))
        .with("keyMetadata", key_metadata.map(Uint8Array::from))
        .with("plainChunks", plain_chunks)
        .with("encryptedChunks", chunks)
        .into())
}

#[inline(never)]
fn list_columns(query: &Query) -> Vec<f64> {
    let tested = query.filter.columns.iter().map(|column| &column.index);
    query.outputs.iter().chain(tested).map(|&column| column as f64).collect()
}

#[inline(never)]
fn list_modules(window: &mut Window) -> Vec<f64> {
    let mut numbers = Vec::new();
    for module in window.modules.iter().filter(|_| window.need().is_module) {
        numbers.extend([
            window.from(module.position).as_ptr().expose_provenance() as f64,
            module.size as f64,
            module.position as f64,
            module.kind.into(),
            module.row_group as f64,
            module.column as f64,
            module.page as f64,
        ]);
    }
    numbers
}
