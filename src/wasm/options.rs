//! Options arrive checked, so getters do. A deserializer would bring its error texts along.

use super::codecs::JsCodecs;
use crate::error::fault;
use crate::filter::Matcher;
use crate::format::TimeUnit;
use crate::limits::Limits;
use crate::order::SortKey;
use crate::plan::{DecimalAs, Dictionaries, GeometryColumn, Projection, Slice};
use crate::scan::ScanOptions;
use crate::schema::GeometryOutput;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type JsLimits;
    #[wasm_bindgen(method, getter, js_name = pageBytes)]
    fn page_bytes(this: &JsLimits) -> f64;
    #[wasm_bindgen(method, getter, js_name = outputBytes)]
    fn output_bytes(this: &JsLimits) -> f64;
    #[wasm_bindgen(method, getter)]
    fn depth(this: &JsLimits) -> f64;

    type JsMatcher;
    #[wasm_bindgen(method)]
    fn test(
        this: &JsMatcher,
        pattern: usize,
        text: &[u8],
        offsets: &[u32],
        matches: &mut [u8],
    ) -> bool;

    type JsGeometry;
    #[wasm_bindgen(method, getter)]
    fn id(this: &JsGeometry) -> usize;
    #[wasm_bindgen(method, getter)]
    fn output(this: &JsGeometry) -> i32;
    #[wasm_bindgen(method, getter)]
    fn extension(this: &JsGeometry) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn metadata(this: &JsGeometry) -> String;

    type JsGeometries;
    #[wasm_bindgen(method, indexing_getter)]
    fn get(this: &JsGeometries, index: usize) -> Option<JsGeometry>;

    pub type JsScanOptions;
    #[wasm_bindgen(method, getter)]
    fn geometries(this: &JsScanOptions) -> Option<JsGeometries>;
    #[wasm_bindgen(method, getter)]
    fn columns(this: &JsScanOptions) -> Option<Vec<usize>>;
    #[wasm_bindgen(method, getter)]
    fn dictionary(this: &JsScanOptions) -> Option<Vec<usize>>;
    #[wasm_bindgen(method, getter, js_name = allDictionaries)]
    fn all_dictionaries(this: &JsScanOptions) -> bool;
    #[wasm_bindgen(method, getter)]
    fn filter(this: &JsScanOptions) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    fn matcher(this: &JsScanOptions) -> Option<JsMatcher>;
    #[wasm_bindgen(method, getter)]
    fn take(this: &JsScanOptions) -> Option<Vec<f64>>;
    #[wasm_bindgen(method, getter, js_name = orderBy)]
    fn order_by(this: &JsScanOptions) -> Option<Vec<usize>>;
    #[wasm_bindgen(method, getter, js_name = rowNumber)]
    fn row_number(this: &JsScanOptions) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn offset(this: &JsScanOptions) -> f64;
    #[wasm_bindgen(method, getter)]
    fn limit(this: &JsScanOptions) -> f64;
    #[wasm_bindgen(method, getter, js_name = rowGroups)]
    fn row_groups(this: &JsScanOptions) -> Option<Vec<usize>>;
    #[wasm_bindgen(method, getter)]
    fn pruning(this: &JsScanOptions) -> bool;
    #[wasm_bindgen(method, getter)]
    fn hints(this: &JsScanOptions) -> bool;
    #[wasm_bindgen(method, getter)]
    fn codecs(this: &JsScanOptions) -> Option<JsCodecs>;
    #[wasm_bindgen(method, getter)]
    fn explain(this: &JsScanOptions) -> bool;
    #[wasm_bindgen(method, getter, js_name = batchSize)]
    fn batch_size(this: &JsScanOptions) -> usize;
    #[wasm_bindgen(method, getter, js_name = mergeDictionaries)]
    fn merge_dictionaries(this: &JsScanOptions) -> bool;
    #[wasm_bindgen(method, getter, js_name = hashSeed)]
    fn hash_seed(this: &JsScanOptions) -> u32;
    #[wasm_bindgen(method, getter)]
    fn decimal(this: &JsScanOptions) -> String;
    #[wasm_bindgen(method, getter)]
    fn int64(this: &JsScanOptions) -> String;
    #[wasm_bindgen(method, getter)]
    fn int96(this: &JsScanOptions) -> String;
    #[wasm_bindgen(method, getter, js_name = binaryAsString)]
    fn binary_as_string(this: &JsScanOptions) -> bool;
    #[wasm_bindgen(method, getter, js_name = replaceInvalidUtf8)]
    fn replace_invalid_utf8(this: &JsScanOptions) -> bool;
    #[wasm_bindgen(method, getter, js_name = verifyChecksums)]
    fn verify_checksums(this: &JsScanOptions) -> bool;
}

impl From<&JsLimits> for Limits {
    /// `Infinity` saturates.
    fn from(limits: &JsLimits) -> Self {
        Self {
            page_bytes: limits.page_bytes() as usize,
            output_bytes: limits.output_bytes() as usize,
            depth: limits.depth() as usize,
        }
    }
}

impl From<&JsScanOptions> for ScanOptions {
    fn from(options: &JsScanOptions) -> Self {
        let projection = Projection {
            columns: options.columns(),
            dictionaries: match options.dictionary() {
                Some(ids) => Dictionaries::Only(ids),
                None if options.all_dictionaries() => Dictionaries::All,
                None => Dictionaries::AsStored,
            },
            decimal: match options.decimal().as_str() {
                "float64" => DecimalAs::Float,
                "string" => DecimalAs::Text,
                _ => DecimalAs::Decimal,
            },
            int64_as_float: options.int64() == "float64",
            int96_unit: match options.int96().as_str() {
                "ms" => Some(TimeUnit::Milli),
                "ns" => Some(TimeUnit::Nano),
                _ => None,
            },
            binary_as_string: options.binary_as_string(),
            replace_invalid_utf8: options.replace_invalid_utf8(),
            geometries: options.geometries().map(to_geometries).unwrap_or_default(),
            row_number: options.row_number(),
        };
        Self {
            projection,
            filter: options.filter(),
            matcher: options.matcher().map(to_matcher),
            take: options.take().map(|rows| rows.into_iter().map(|row| row as u64).collect()),
            order_by: options.order_by().unwrap_or_default().into_iter().map(to_sort_key).collect(),
            slice: Slice { offset: options.offset() as u64, limit: options.limit() as u64 },
            row_groups: options.row_groups(),
            pruning: options.pruning(),
            batch_size: options.batch_size(),
            merge_dictionaries: options.merge_dictionaries(),
            hash_seed: options.hash_seed().into(),
            verify_checksums: options.verify_checksums(),
            codecs: options.codecs().map(|codecs| Rc::new(codecs) as _),
            hints: options.hints(),
            explain: options.explain(),
        }
    }
}

/// From `encodeOrder` in `src/js/file/scan/order.ts`.
fn to_sort_key(code: usize) -> SortKey {
    SortKey { field: code >> 2, is_descending: code & 2 != 0, has_nulls_first: code & 1 != 0 }
}

/// From `WasmGeometry` in `src/js/engine/bindings.ts`.
fn to_geometries(list: JsGeometries) -> Vec<GeometryColumn> {
    const STORED: i32 = -2;
    const NUMBERS: i32 = -1;
    let mut columns = Vec::new();
    while let Some(column) = list.get(columns.len()) {
        let output = match column.output() {
            STORED => GeometryOutput::Stored,
            NUMBERS => GeometryOutput::Numbers,
            index => GeometryOutput::GeoArrow(index as u8),
        };
        let extension = column.extension().map(|name| [name, column.metadata()]);
        columns.push(GeometryColumn { id: column.id(), output, extension });
    }
    columns
}

fn to_matcher(matcher: JsMatcher) -> Matcher {
    Rc::new(move |pattern, strings, matches| {
        let is_done = matcher.test(pattern, strings.data(), strings.offsets(), matches);
        is_done.then_some(()).ok_or(fault!(
            OutOfRange,
            "A string is too long for the JavaScript engine to match against $regex. Use $contains, or a simpler pattern."
        ))
    })
}
