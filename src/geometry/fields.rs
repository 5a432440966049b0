//! The Arrow fields of GeoArrow's native types.

use super::GeometryType;
use crate::schema::{DataType, Field, GeometryOutput, Kind};
use alloc::vec::Vec;

/// Turns each leaf that is output as GeoArrow into the lists that its type has.
#[inline(never)]
pub fn nest_fields(fields: &mut [Field]) {
    for field in fields {
        match field.geometry {
            Some(GeometryOutput::GeoArrow(index)) => nest(field, GeometryType::from_index(index)),
            _ => nest_fields(&mut field.children),
        }
    }
}

fn nest(mut field: &mut Field, geometry: GeometryType) {
    let mut leaf = field.kind.clone();
    if let Kind::Leaf { data_type, .. } = &mut leaf {
        *data_type = DataType::Float { bits: 64 };
    }
    for name in geometry.kind.list_elements() {
        field = wrap(field, Kind::List, name);
    }
    wrap(field, Kind::FixedSizeList(geometry.width()), geometry.axes_name()).kind = leaf;
}

/// Makes a field a list, and returns its element, which keeps the id of the column.
fn wrap<'a>(field: &'a mut Field, kind: Kind, element: &str) -> &'a mut Field {
    field.kind = kind;
    field.children.push(Field {
        id: field.id,
        name: element.into(),
        kind: Kind::Struct,
        is_nullable: false,
        defined_at: field.defined_at,
        element: None,
        geometry: None,
        metadata: Vec::new(),
        children: Vec::new(),
    });
    &mut field.children[0]
}
