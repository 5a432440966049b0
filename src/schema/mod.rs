//! From Parquet's list of schema elements to a tree of Arrow fields.

mod data_type;
mod extension;
mod field;
mod flatbuffer;
mod leaf;
mod stored;
mod tree;
pub mod type_tag;

pub use data_type::DataType;
pub use extension::EXTENSION_PREFIX;
pub use field::{Field, GeometryOutput, Kind, Metadata};
pub use leaf::Leaf;

use crate::error::Result;
use crate::format::{Footer, text};
use crate::limits::Limits;
use alloc::vec::Vec;

pub struct Schema {
    pub fields: Vec<Field>,
    /// In the order of a row group's column chunks.
    pub leaves: Vec<Leaf>,
    /// The footer's, and that of the stored Arrow schema.
    pub metadata: Metadata,
    /// For each schema element, the index of its group.
    parents: Vec<usize>,
}

impl Schema {
    pub fn new(footer: &Footer, limits: &Limits) -> Result<Self> {
        let mut schema = tree::build(footer, limits.depth)?;
        footer.check_chunk_counts(schema.leaves.len())?;
        for (key, value) in footer.key_values().filter(|pair| pair.0 != stored::KEY) {
            crate::buffer::try_push(
                &mut schema.metadata,
                (text(key), text(value.unwrap_or_default())),
            )?;
        }
        stored::apply(footer, &mut schema);
        Ok(schema)
    }

    /// The fields from the top down to the one with this id, and on to its first leaf.
    pub fn path_to_leaf(&self, id: usize) -> Vec<&Field> {
        let (mut path, mut fields) = (Vec::new(), &self.fields);
        while let Some(field) = fields.iter().find(|it| it.end_id() > id && it.leaf_count() > 0) {
            path.push(field);
            fields = &field.children;
        }
        path
    }

    /// The Parquet names from the top of the schema down to a leaf.
    pub fn path<'a>(&self, footer: &'a Footer, column: usize) -> Vec<&'a str> {
        let mut names = Vec::new();
        let mut element = self.leaves[column].element;
        while element != 0 {
            names.push(footer.elements[element].name.as_str());
            element = self.parents[element];
        }
        names.reverse();
        names
    }
}
