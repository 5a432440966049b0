use super::{LogicalType, PhysicalType, text};
use crate::error::{Result, corrupt};
use crate::thrift::{Reader, Wire};
use alloc::string::String;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Repetition {
    #[default]
    Required,
    Optional,
    Repeated,
}

/// A node of the schema, which the footer lists in pre-order.
#[derive(Debug, Default)]
pub struct SchemaElement {
    pub name: String,
    pub physical: Option<PhysicalType>,
    pub type_length: i32,
    pub repetition: Repetition,
    pub child_count: usize,
    pub logical: Option<LogicalType>,
    pub field_id: Option<i32>,
}

impl SchemaElement {
    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        let mut element = Self::default();
        let (mut name, mut repetition, mut converted) = (None, 0, None);
        let (mut precision, mut scale) = (0, 0);
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            match (id, wire) {
                (1, Wire::Int) => element.physical = Some(PhysicalType::from_id(reader.size()?)?),
                (2, Wire::Int) => element.type_length = reader.i32()?,
                (3, Wire::Int) => repetition = reader.i32()?,
                (4, Wire::Binary) => name = Some(reader.binary()?),
                (5, Wire::Int) => element.child_count = reader.size()?,
                (6, Wire::Int) => converted = Some(reader.i32()?),
                (7, Wire::Int) => scale = reader.i32()?,
                (8, Wire::Int) => precision = reader.i32()?,
                (9, Wire::Int) => element.field_id = Some(reader.i32()?),
                (10, Wire::Struct) => element.logical = LogicalType::read(reader)?,
                _ => reader.skip(wire)?,
            }
        }
        element.name = text(name.ok_or(corrupt!("A field of the schema has no name."))?);
        element.repetition = match repetition {
            0 => Repetition::Required,
            1 => Repetition::Optional,
            2 => Repetition::Repeated,
            _ => return Err(corrupt!("A field of the schema has an unknown repetition.")),
        };
        if element.logical.is_none() {
            element.logical = converted.map(|id| LogicalType::from_converted(id, precision, scale));
        }
        Ok(element)
    }
}
