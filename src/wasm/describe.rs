//! A file's metadata and a read's plan, in the shapes of the public API.

use super::object::{Object, array, map, strings};
use crate::error::Result;
use crate::filter::{ChunkStatistics, Scalar};
use crate::format::text;
use crate::plan::File;
use crate::scan::Explanation;
use alloc::vec::Vec;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::JsValue;

pub fn metadata(file: &File) -> JsValue {
    let footer = &file.footer;
    let sum_chunks = |index| {
        let chunks =
            (0..footer.chunk_count(index)).filter_map(|column| footer.chunk(index, column).ok());
        chunks.fold(0u64, |sum, chunk| sum.saturating_add(chunk.compressed_size))
    };
    let mut next_row = 0.0;
    let row_groups = footer.row_groups.iter().enumerate().map(|(index, group)| {
        let first_row = next_row;
        next_row += group.rows as f64;
        Object::new()
            .with("firstRow", first_row)
            .with("numRows", group.rows as f64)
            .with(
                "compressedSize",
                group.compressed_size.unwrap_or_else(|| sum_chunks(index)) as f64,
            )
            .with("uncompressedSize", group.uncompressed_size as f64)
    });
    let to_js = |bytes: &[u8]| JsValue::from(text(bytes));
    let key_values =
        footer.key_values().map(|(key, value)| (to_js(key), value.map_or(JsValue::NULL, to_js)));
    Object::new()
        .with("createdBy", footer.created_by().map(to_js))
        .with("keyValue", map(key_values))
        .with("rowGroups", array(row_groups))
        .into()
}

pub fn column_chunks(file: &File, row_group: usize) -> Result<JsValue> {
    let chunks = Array::new();
    for column in 0..file.footer.chunk_count(row_group) {
        chunks.push(&column_chunk(file, row_group, column)?.into());
    }
    Ok(chunks.into())
}

fn column_chunk(file: &File, row_group: usize, column: usize) -> Result<Object> {
    let chunk = file.footer.chunk(row_group, column)?;
    let believed =
        ChunkStatistics::new(&file.footer, row_group, column, &file.schema.leaves[column]);
    let statistics = chunk.statistics.and(believed).map(|statistics| {
        let encode = |bound: Scalar| bound.encode(|bytes| Uint8Array::from(bytes));
        let bounds = statistics.bounds();
        Object::new()
            .with("min", bounds.min.map(encode))
            .with("max", bounds.max.map(encode))
            .with("nullCount", bounds.null_count.map(|count| count as f64))
    });
    let encodings: Vec<_> = chunk.encodings().map(|encoding| encoding.name()).collect();
    let is_hidden = chunk.lacks_key && chunk.physical.is_none();
    Ok(Object::new()
        .with("path", strings(&file.column_path(column)))
        .with("encrypted", is_hidden.then_some(true))
        .with("codec", if is_hidden { "UNKNOWN" } else { chunk.codec.name() })
        .with("encodings", strings(&encodings))
        .with("offset", chunk.start() as f64)
        .with("compressedSize", chunk.compressed_size as f64)
        .with("uncompressedSize", chunk.uncompressed_size as f64)
        .with("hasPageIndex", chunk.offset_index.is_present())
        .with("hasBloomFilter", chunk.bloom_filter.is_present())
        .with("statistics", statistics))
}

pub fn explanation(explanation: &Explanation) -> JsValue {
    let ranges = explanation
        .ranges
        .iter()
        .map(|range| Object::new().with("start", range.start as f64).with("end", range.end as f64));
    let row_groups = explanation.row_groups.iter().map(|&(index, pruned_by, rows)| {
        Object::new()
            .with("index", index as f64)
            .with("prunedBy", pruned_by)
            .with("candidateRows", rows as f64)
    });
    Object::new().with("ranges", array(ranges)).with("rowGroups", array(row_groups)).into()
}
