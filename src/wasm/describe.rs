//! A file's metadata and a read's plan, in the shapes of the public API.

use crate::error::Result;
use crate::filter::{ChunkStatistics, Scalar};
use crate::format::text;
use crate::plan::File;
use crate::scan::Explanation;
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Serialize, Serializer};
use wasm_bindgen::JsValue;

pub fn to_js(value: &impl Serialize) -> JsValue {
    // Only 64-bit integers and maps as objects can fail to convert, and we use neither.
    serde_wasm_bindgen::to_value(value).unwrap_or_else(JsValue::from)
}

/// Becomes a `Map`.
pub struct Pairs<'a, V>(pub &'a [(String, V)]);

impl<V: Serialize> Serialize for Pairs<'_, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// Becomes a `Uint8Array`.
struct EncodedScalar<'a>(Scalar<'a>);

impl Serialize for EncodedScalar<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.encode(|bytes| serializer.serialize_bytes(bytes))
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FileInfo<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    created_by: Option<String>,
    key_value: Pairs<'a, Option<String>>,
    row_groups: Vec<RowGroupInfo>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RowGroupInfo {
    first_row: f64,
    num_rows: f64,
    compressed_size: f64,
    uncompressed_size: f64,
}

pub fn metadata(file: &File) -> JsValue {
    let footer = &file.footer;
    let sum_chunks = |index| {
        let chunks =
            (0..footer.chunk_count(index)).filter_map(|column| footer.chunk(index, column).ok());
        chunks.fold(0u64, |sum, chunk| sum.saturating_add(chunk.compressed_size))
    };
    let mut next_row = 0.0;
    let row_groups = footer.row_groups.iter().enumerate().map(|(index, group)| {
        let (first_row, num_rows) = (next_row, group.rows as f64);
        next_row += num_rows;
        RowGroupInfo {
            first_row,
            num_rows,
            compressed_size: group.compressed_size.unwrap_or_else(|| sum_chunks(index)) as f64,
            uncompressed_size: group.uncompressed_size as f64,
        }
    });
    let key_values: Vec<_> =
        footer.key_values().map(|(key, value)| (text(key), value.map(text))).collect();
    let info = FileInfo {
        created_by: footer.created_by().map(text),
        key_value: Pairs(&key_values),
        row_groups: row_groups.collect(),
    };
    let with_nulls = serde_wasm_bindgen::Serializer::new().serialize_missing_as_null(true);
    info.serialize(&with_nulls).unwrap_or_else(JsValue::from)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ChunkInfo<'a> {
    path: Vec<&'a str>,
    codec: &'static str,
    encodings: Vec<&'static str>,
    offset: f64,
    compressed_size: f64,
    uncompressed_size: f64,
    has_page_index: bool,
    has_bloom_filter: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    statistics: Option<StatisticsInfo<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StatisticsInfo<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<EncodedScalar<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<EncodedScalar<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    null_count: Option<f64>,
}

pub fn column_chunks(file: &File, row_group: usize) -> Result<JsValue> {
    let describe = |column| -> Result<ChunkInfo> {
        let chunk = file.footer.chunk(row_group, column)?;
        let believed =
            ChunkStatistics::new(&file.footer, row_group, column, &file.schema.leaves[column]);
        Ok(ChunkInfo {
            path: file.column_path(column),
            codec: chunk.codec.name(),
            encodings: chunk.encodings().map(|encoding| encoding.name()).collect(),
            offset: chunk.start() as f64,
            compressed_size: chunk.compressed_size as f64,
            uncompressed_size: chunk.uncompressed_size as f64,
            has_page_index: chunk.offset_index.is_present(),
            has_bloom_filter: chunk.bloom_filter.is_present(),
            statistics: chunk.statistics.and(believed).map(|statistics| {
                let bounds = statistics.bounds();
                StatisticsInfo {
                    min: bounds.min.map(EncodedScalar),
                    max: bounds.max.map(EncodedScalar),
                    null_count: bounds.null_count.map(|count| count as f64),
                }
            }),
        })
    };
    // Each goes to JavaScript at once, so that wasm memory need not hold them all.
    let chunks = js_sys::Array::new();
    for column in 0..file.footer.chunk_count(row_group) {
        chunks.push(&to_js(&describe(column)?));
    }
    Ok(chunks.into())
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PlanInfo {
    ranges: Vec<RangeInfo>,
    row_groups: Vec<PrunedInfo>,
}

#[derive(Serialize)]
struct RangeInfo {
    start: f64,
    end: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PrunedInfo {
    index: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pruned_by: Option<&'static str>,
    candidate_rows: f64,
}

pub fn explanation(explanation: &Explanation) -> JsValue {
    let ranges = explanation
        .ranges
        .iter()
        .map(|it| RangeInfo { start: it.start as f64, end: it.end as f64 });
    let row_groups = explanation.row_groups.iter().map(|&(index, pruned_by, rows)| PrunedInfo {
        index: index as f64,
        pruned_by,
        candidate_rows: rows as f64,
    });
    to_js(&PlanInfo { ranges: ranges.collect(), row_groups: row_groups.collect() })
}
