//! Arrow fields as JavaScript objects: `WasmField` in `engine/bindings.ts`.

use super::object::{Object, array, map};
use crate::format::TimeUnit;
use crate::plan::File;
use crate::schema::{DataType, Field, Kind};
use wasm_bindgen::JsValue;

pub fn of_file(file: &File) -> JsValue {
    describe_all(file, &file.schema.fields, None)
}

/// Each output field also tells what it is in the file.
pub fn of_scan(file: &File, output: &[Field]) -> JsValue {
    describe_all(file, output, Some(&file.schema.fields))
}

fn describe_all<'a>(file: &File, fields: &'a [Field], stored: Option<&'a [Field]>) -> JsValue {
    // The file has neither the row numbers, whose id is above all others, nor GeoArrow's lists.
    let stored = |field: &'a Field| {
        stored.map(|all| all.get(all.partition_point(|it| it.id < field.id)).unwrap_or(field))
    };
    array(fields.iter().map(|field| describe(file, field, stored(field)))).into()
}

fn describe(file: &File, field: &Field, stored: Option<&Field>) -> Object {
    let children = describe_all(file, &field.children, stored.map(|it| &*it.children));
    let physical_type = match field.kind {
        Kind::Leaf { column, .. } => file.schema.leaves.get(column).map(|it| it.physical.name()),
        _ => None,
    };
    let logical_type =
        field.element.and_then(|index| file.footer.elements[index].logical.as_ref()?.name());
    let described = Object::new()
        .with("id", field.id as f64)
        .with("name", &field.name)
        .with("dataType", describe_type(field))
        .with("nullable", field.is_nullable)
        .with("children", children)
        .with("physicalType", physical_type)
        .with("logicalType", logical_type)
        .with("metadata", map(field.metadata.iter().map(|(key, value)| (key, value))));
    let Some(stored) = stored else { return described };
    described
        .with("storedType", describe_type(stored))
        .with("isPartial", stored.leaf_count() > field.leaf_count())
        .with("isGeometry", field.geometry.map(|_| true))
        .with("isOrdered", matches!(field.kind, Kind::Leaf { is_ordered: true, .. }))
}

/// The public `DataType`.
fn describe_type(field: &Field) -> Object {
    let described = match &field.kind {
        Kind::Struct => of_kind("struct"),
        Kind::List => of_kind("list"),
        Kind::FixedSizeList(size) => of_kind("fixedSizeList").with("listSize", *size as f64),
        Kind::Map { keys_sorted } => of_kind("map").with("keysSorted", *keys_sorted),
        Kind::Leaf { data_type, is_dictionary, .. } => {
            describe_leaf(data_type).with("dictionary", is_dictionary.then_some(true))
        }
    };
    let extension = field.metadata.iter().find(|(key, _)| key == "ARROW:extension:name");
    described.with("extension", extension.map(|(_, name)| name))
}

fn describe_leaf(data_type: &DataType) -> Object {
    let unit = |unit: &TimeUnit| ["s", "ms", "us", "ns"][*unit as usize];
    let sized = |kind| of_kind(kind).with("bitWidth", (8 * data_type.layout().slot_bytes()) as f64);
    match data_type {
        DataType::Null => of_kind("null"),
        DataType::Boolean => of_kind("bool"),
        DataType::Int { is_signed, .. } => sized("int").with("signed", *is_signed),
        DataType::Float { .. } => sized("float"),
        DataType::Decimal { precision, scale, .. } => {
            sized("decimal").with("precision", *precision).with("scale", *scale)
        }
        DataType::Date32 => sized("date").with("unit", "day"),
        DataType::Date64 => sized("date").with("unit", "ms"),
        DataType::Time(it) => sized("time").with("unit", unit(it)),
        DataType::Timestamp { unit: it, zone } => of_kind("timestamp")
            .with("unit", unit(it))
            .with("timezone", (!zone.is_empty()).then_some(&**zone)),
        DataType::Duration(it) => of_kind("duration").with("unit", unit(it)),
        DataType::Utf8 => of_kind("utf8"),
        DataType::Binary => of_kind("binary"),
        DataType::FixedSizeBinary(size) => {
            of_kind("fixedSizeBinary").with("byteWidth", *size as f64)
        }
    }
}

fn of_kind(kind: &str) -> Object {
    Object::new().with("kind", kind)
}
