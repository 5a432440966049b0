//! Arrow fields as JavaScript objects: `WasmField` in `engine/bindings.ts`.

use super::describe::{Pairs, to_js};
use crate::format::TimeUnit;
use crate::plan::File;
use crate::schema::{DataType, Field, Kind};
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Serialize, Serializer};
use wasm_bindgen::JsValue;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FieldInfo<'a> {
    id: u32,
    name: &'a str,
    data_type: TypeInfo<'a>,
    nullable: bool,
    children: Vec<FieldInfo<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    physical_type: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    logical_type: Option<&'static str>,
    metadata: Pairs<'a, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stored_type: Option<TypeInfo<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    is_partial: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    is_ordered: Option<bool>,
}

pub fn of_file(file: &File) -> JsValue {
    to_js(&describe_all(file, &file.schema.fields, &[]))
}

/// Each output field also tells what it is in the file.
pub fn of_scan(file: &File, output: &[Field]) -> JsValue {
    to_js(&describe_all(file, output, &file.schema.fields))
}

fn describe_all<'a>(file: &File, fields: &'a [Field], stored: &'a [Field]) -> Vec<FieldInfo<'a>> {
    let find = |id| stored.get(stored.partition_point(|field| field.id < id));
    fields.iter().map(|field| describe(file, field, find(field.id))).collect()
}

fn describe<'a>(file: &File, field: &'a Field, stored: Option<&'a Field>) -> FieldInfo<'a> {
    FieldInfo {
        id: field.id as u32,
        name: &field.name,
        data_type: describe_type(field),
        nullable: field.is_nullable,
        children: describe_all(file, &field.children, stored.map_or(&[], |it| &it.children)),
        physical_type: match field.kind {
            Kind::Leaf { column, .. } => Some(file.schema.leaves[column].physical.name()),
            _ => None,
        },
        logical_type: field
            .element
            .and_then(|index| file.footer.elements[index].logical.as_ref()?.name()),
        metadata: Pairs(&field.metadata),
        stored_type: stored.map(describe_type),
        is_partial: stored.map(|it| it.leaf_count() > field.leaf_count()),
        is_ordered: stored.map(|_| matches!(field.kind, Kind::Leaf { is_ordered: true, .. })),
    }
}

/// The properties of the public `DataType`. An enum would derive a serializer for each variant.
struct TypeInfo<'a>(Vec<(&'static str, Property<'a>)>);

#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
enum Property<'a> {
    Flag(bool),
    Number(u32),
    Text(&'a str),
}

impl Serialize for TypeInfo<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut object = serializer.serialize_struct("DataType", self.0.len())?;
        for (key, property) in &self.0 {
            object.serialize_field(key, property)?;
        }
        object.end()
    }
}

fn describe_type(field: &Field) -> TypeInfo<'_> {
    use Property::{Flag, Number, Text};
    let unit = |unit: &TimeUnit| ("unit", Text(["s", "ms", "us", "ns"][*unit as usize]));
    let width = |it: &DataType| ("bitWidth", Number(8 * it.layout().slot_bytes() as u32));
    let (kind, parameters): (_, &[_]) = match &field.kind {
        Kind::Struct => ("struct", &[]),
        Kind::List => ("list", &[]),
        Kind::FixedSizeList(size) => ("fixedSizeList", &[("listSize", Number(*size as u32))]),
        Kind::Map { keys_sorted } => ("map", &[("keysSorted", Flag(*keys_sorted))]),
        Kind::Leaf { data_type, .. } => match data_type {
            DataType::Null => ("null", &[]),
            DataType::Boolean => ("bool", &[]),
            DataType::Int { is_signed, .. } => {
                ("int", &[width(data_type), ("signed", Flag(*is_signed))])
            }
            DataType::Float { .. } => ("float", &[width(data_type)]),
            DataType::Decimal { precision, scale, .. } => (
                "decimal",
                &[
                    width(data_type),
                    ("precision", Number((*precision).into())),
                    ("scale", Number((*scale).into())),
                ],
            ),
            DataType::Date32 => ("date", &[width(data_type), ("unit", Text("day"))]),
            DataType::Date64 => ("date", &[width(data_type), ("unit", Text("ms"))]),
            DataType::Time(it) => ("time", &[width(data_type), unit(it)]),
            DataType::Timestamp { unit: it, zone } if zone.is_empty() => ("timestamp", &[unit(it)]),
            DataType::Timestamp { unit: it, zone } => {
                ("timestamp", &[unit(it), ("timezone", Text(zone))])
            }
            DataType::Duration(it) => ("duration", &[unit(it)]),
            DataType::Utf8 => ("utf8", &[]),
            DataType::Binary => ("binary", &[]),
            DataType::FixedSizeBinary(size) => {
                ("fixedSizeBinary", &[("byteWidth", Number(*size as u32))])
            }
        },
    };
    let mut properties = alloc::vec![("kind", Text(kind))];
    properties.extend_from_slice(parameters);
    if let Kind::Leaf { is_dictionary: true, .. } = field.kind {
        properties.push(("dictionary", Flag(true)));
    }
    if let Some((_, name)) = field.metadata.iter().find(|(key, _)| key == "ARROW:extension:name") {
        properties.push(("extension", Text(name)));
    }
    TypeInfo(properties)
}
