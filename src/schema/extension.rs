//! The Arrow extension types that logical types stand for.
//!
//! <https://arrow.apache.org/docs/format/CanonicalExtensions.html>,
//! <https://geoarrow.org/extension-types.html>

use super::Metadata;
use crate::format::{Footer, LogicalType, text};
use alloc::string::String;

/// How the two metadata keys of an extension type start.
pub const EXTENSION_PREFIX: &str = "ARROW:extension:";

/// A CRS from the footer is copied into each column that names it.
const MAX_COPIED_CRS_BYTES: usize = 64 * 1024;

pub fn describe(logical: &LogicalType, footer: &Footer) -> Metadata {
    let (name, parameters) = match logical {
        LogicalType::Uuid => ("arrow.uuid", String::new()),
        LogicalType::Json => ("arrow.json", String::new()),
        LogicalType::Variant => ("arrow.parquet.variant", String::new()),
        LogicalType::Geometry { crs } => {
            ("geoarrow.wkb", ["{", &crs_members(crs, footer), "}"].concat())
        }
        LogicalType::Geography { crs, algorithm } => {
            let names = ["spherical", "vincenty", "thomas", "andoyer", "karney"];
            let edges = names.get(*algorithm as usize).unwrap_or(&"unknown");
            (
                "geoarrow.wkb",
                ["{", &crs_members(crs, footer), ", \"edges\": \"", edges, "\"}"].concat(),
            )
        }
        _ => return Metadata::new(),
    };
    let key = |suffix| [EXTENSION_PREFIX, suffix].concat();
    alloc::vec![(key("name"), name.into()), (key("metadata"), parameters)]
}

/// The `crs` and `crs_type` members of GeoArrow's JSON metadata.
fn crs_members(crs: &str, footer: &Footer) -> String {
    if let Some(id) = crs.strip_prefix("srid:") {
        return ["\"crs\": ", &quote(id), ", \"crs_type\": \"srid\""].concat();
    }
    let stored = crs.strip_prefix("projjson:").and_then(|key| footer.value_of(key.as_bytes()));
    let stored = stored.filter(|bytes| bytes.len() <= MAX_COPIED_CRS_BYTES).map(text);
    match stored.as_deref().unwrap_or(crs).trim_ascii() {
        "" => "\"crs\": \"OGC:CRS84\"".into(),
        json if json.starts_with('{') && json.ends_with('}') => {
            let crs_type = if stored.is_some() { ", \"crs_type\": \"projjson\"" } else { "" };
            ["\"crs\": ", json, crs_type].concat()
        }
        name => ["\"crs\": ", &quote(name)].concat(),
    }
}

fn quote(string: &str) -> String {
    let hex = |digit: u8| b"0123456789abcdef"[usize::from(digit)];
    let mut json = alloc::vec![b'"'];
    for byte in string.bytes() {
        match byte {
            b'"' | b'\\' => json.extend_from_slice(&[b'\\', byte]),
            ..b' ' => {
                json.extend_from_slice(&[b'\\', b'u', b'0', b'0', hex(byte >> 4), hex(byte & 15)])
            }
            _ => json.push(byte),
        }
    }
    json.push(b'"');
    text(&json)
}
