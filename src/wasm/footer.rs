use super::describe;
use super::failure::throw;
use super::object::{Object, array};
use super::options::{JsLimits, JsScanOptions};
use super::scan::Scan;
use crate::error::{Error, OUT_OF_MEMORY};
use crate::format::{GeospatialStatistics, text};
use crate::plan::File;
use alloc::rc::Rc;
use alloc::vec::Vec;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Footer(pub(super) Rc<File>);

#[wasm_bindgen]
impl Footer {
    #[wasm_bindgen(constructor)]
    pub fn new(
        bytes: &Uint8Array,
        data_end: Option<f64>,
        limits: &JsLimits,
    ) -> Result<Footer, JsValue> {
        // A release build traps without a message, to save the code that formats it.
        #[cfg(debug_assertions)]
        std::panic::set_hook(alloc::boxed::Box::new(|panic| {
            wasm_bindgen::throw_str(&alloc::format!("{panic}").replace('\n', " "))
        }));
        let copy = copy_in(bytes).map_err(|error| throw(error, None))?;
        let file = File::open(copy, data_end.map(|end| end as u64), limits.into());
        Ok(Self(Rc::new(file.map_err(|error| throw(error, None))?)))
    }

    #[wasm_bindgen(js_name = numRows)]
    pub fn num_rows(&self) -> f64 {
        self.0.rows() as f64
    }

    #[wasm_bindgen(js_name = rowGroupCount)]
    pub fn row_group_count(&self) -> usize {
        self.0.footer.row_groups.len()
    }

    pub fn schema(&self) -> JsValue {
        super::fields::of_file(&self.0)
    }

    pub fn metadata(&self) -> JsValue {
        describe::metadata(&self.0)
    }

    #[wasm_bindgen(js_name = geoKey)]
    pub fn geo_key(&self) -> JsValue {
        self.0.footer.value_of(b"geo").map(text).into()
    }

    #[wasm_bindgen(js_name = geospatialStatistics)]
    pub fn geospatial_statistics(&self, column: usize) -> JsValue {
        let GeospatialStatistics { bbox, types } =
            GeospatialStatistics::of_column(&self.0.footer, column)
                .unwrap_or(GeospatialStatistics::NONE);
        Object::new()
            .with("bbox", array(bbox.into_iter()))
            .with("typeBits", f64::from(types))
            .into()
    }

    #[wasm_bindgen(js_name = columnChunks)]
    pub fn column_chunks(&self, row_group: usize) -> Result<JsValue, JsValue> {
        describe::column_chunks(&self.0, row_group).map_err(|error| throw(error, None))
    }

    pub fn scan(&self, options: &JsScanOptions) -> Result<Scan, JsValue> {
        Scan::start(&self.0, options.into()).map_err(|error| throw(error, None))
    }
}

/// wasm-bindgen's own copy would trap when memory runs out.
pub(super) fn copy_in(bytes: &Uint8Array) -> Result<Vec<u8>, Error> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(bytes.length() as usize).map_err(|_| OUT_OF_MEMORY)?;
    copy.resize(bytes.length() as usize, 0);
    bytes.copy_to(&mut copy);
    Ok(copy)
}
