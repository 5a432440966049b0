//! Turns schema elements into fields, by the rules for lists and maps and their legacy layouts.
//!
//! ```text
//! Parquet                              Arrow                  definition level
//! optional group tags (LIST) {         tags: list             1: an empty list
//!   repeated group list {                                     2: a null element
//!     optional binary element;           element: binary      3: a value
//! ```
//!
//! <https://github.com/apache/parquet-format/blob/master/LogicalTypes.md#nested-types>

use super::{Field, Kind, Leaf, Metadata, Schema, extension, leaf};
use crate::error::{Result, corrupt, ensure, over_limit};
use crate::format::{Footer, LogicalType, PhysicalType, Repetition, SchemaElement};
use crate::limits::{MAX_CRS_BYTES, MAX_DEPTH};
use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;

struct Node<'a> {
    index: usize,
    element: &'a SchemaElement,
    children: Vec<Node<'a>>,
}

impl Node<'_> {
    fn is_repeated(&self) -> bool {
        self.element.repetition == Repetition::Repeated
    }

    fn physical(&self) -> Option<PhysicalType> {
        self.element.physical.filter(|_| self.children.is_empty())
    }

    fn has_leaves(&self) -> bool {
        self.physical().is_some() || self.children.iter().any(Self::has_leaves)
    }
}

#[derive(Clone, Copy, Default)]
struct Levels {
    repetition: u8,
    definition: u8,
}

impl Levels {
    fn repeated(self) -> Self {
        Self { repetition: self.repetition + 1, definition: self.definition + 1 }
    }
}

pub fn build(footer: &Footer, max_depth: usize) -> Result<Schema> {
    let mut parents = Vec::new();
    let (depth, max_depth) = (measure_depth(&footer.elements)?, max_depth.min(MAX_DEPTH));
    if depth > max_depth {
        return Err(over_limit!(
            depth,
            max_depth,
            "The schema nests {} levels deep, and the limit is {}. Raise limits.depth, which can go up to 250."
        ));
    }
    // The root's own repetition means nothing.
    let root = read_node(&footer.elements, &mut parents, 0)?;
    ensure!(parents.len() == footer.elements.len(), "The schema has fields outside its root.");
    let mut builder = Builder { footer, leaves: Vec::new(), crs_bytes: 0 };
    let mut fields = builder.fields(&root.children, Levels::default())?;
    assign_ids(&mut fields, &mut 0);
    Ok(Schema { fields, leaves: builder.leaves, metadata: Metadata::new(), parents })
}

/// The most groups above any element. It does not recurse, so that any depth can be measured.
fn measure_depth(elements: &[SchemaElement]) -> Result<usize> {
    // For each group above the element in hand, how many of its children are yet to come.
    let mut children_left = Vec::new();
    let mut depth = 0;
    for element in elements {
        depth = depth.max(children_left.len());
        if let Some(left) = children_left.last_mut() {
            *left -= 1;
        }
        crate::buffer::try_push(&mut children_left, element.child_count)?;
        while children_left.pop_if(|left| *left == 0).is_some() {}
    }
    Ok(depth)
}

/// Reads the next element and its descendants. `parents` has an entry for each element read so far.
fn read_node<'a>(
    elements: &'a [SchemaElement],
    parents: &mut Vec<usize>,
    parent: usize,
) -> Result<Node<'a>> {
    let index = parents.len();
    let element =
        elements.get(index).ok_or(corrupt!("The schema has fewer fields than it claims."))?;
    parents.push(parent);
    let mut children = Vec::new();
    for _ in 0..element.child_count {
        children.push(read_node(elements, parents, index)?);
    }
    Ok(Node { index, element, children })
}

fn assign_ids(fields: &mut [Field], next_id: &mut usize) {
    for field in fields {
        field.id = *next_id;
        *next_id += 1;
        assign_ids(&mut field.children, next_id);
    }
}

struct Builder<'a> {
    footer: &'a Footer,
    leaves: Vec<Leaf>,
    crs_bytes: usize,
}

impl Builder<'_> {
    fn fields(&mut self, nodes: &[Node], parent: Levels) -> Result<Vec<Field>> {
        let mut fields = Vec::new();
        fields.try_reserve_exact(nodes.len()).map_err(|_| crate::error::OUT_OF_MEMORY)?;
        for node in nodes {
            fields.push(self.field(node, parent)?);
        }
        Ok(fields)
    }

    fn field(&mut self, node: &Node, parent: Levels) -> Result<Field> {
        if node.is_repeated() && node.has_leaves() {
            // Outside a LIST or MAP, this is a required list of required elements.
            let mut list = bare_field(node, parent);
            (list.kind, list.element) = (Kind::List, None);
            list.children = vec![self.required_field(node, parent.repeated())?];
            return Ok(list);
        }
        let is_nullable = node.element.repetition == Repetition::Optional;
        let levels = Levels { definition: parent.definition + u8::from(is_nullable), ..parent };
        Ok(Field { is_nullable, ..self.required_field(node, levels)? })
    }

    /// The field for a node as if it were required. `levels` already counts its repetition.
    fn required_field(&mut self, node: &Node, levels: Levels) -> Result<Field> {
        let mut field = bare_field(node, levels);
        let logical = node.element.logical.as_ref();
        match (node.physical(), logical, node.children.as_slice()) {
            (Some(physical), ..) => self.make_leaf(&mut field, node, physical, levels)?,
            // No levels are stored for it, so it can only be an empty struct.
            _ if !node.has_leaves() => {}
            (_, Some(LogicalType::List), [repeated]) if repeated.is_repeated() => {
                field.kind = Kind::List;
                field.children = vec![self.list_element(node, repeated, levels.repeated())?];
            }
            (_, Some(LogicalType::Map), [repeated]) if repeated.is_repeated() => {
                self.make_map(&mut field, repeated, levels.repeated())?;
            }
            (_, _, children) => {
                field.children = self.fields(children, levels)?;
                if logical == Some(&LogicalType::Variant) {
                    field.metadata = extension::describe(&LogicalType::Variant, self.footer);
                }
            }
        }
        if let Some(id) = node.element.field_id.filter(|id| *id >= 0) {
            field.metadata.push(("PARQUET:field_id".into(), id.to_string()));
        }
        Ok(field)
    }

    fn list_element(&mut self, list: &Node, repeated: &Node, levels: Levels) -> Result<Field> {
        // parquet-avro and parquet-thrift gave these names to an element with one field.
        let name = &repeated.element.name;
        let is_element = name == "array" || name.strip_suffix("_tuple") == Some(&list.element.name);
        match repeated.children.as_slice() {
            [element] if !element.is_repeated() && !is_element => self.field(element, levels),
            _ => self.required_field(repeated, levels),
        }
    }

    fn make_map(&mut self, map: &mut Field, repeated: &Node, levels: Levels) -> Result<()> {
        let (kind, child) = match repeated.children.as_slice() {
            [key] => (Kind::List, self.field(key, levels)?),
            pair @ [_, _] => {
                let mut entries = bare_field(repeated, levels);
                entries.children = self.fields(pair, levels)?;
                // Presto wrote optional keys. Their level counts, but Arrow allows no null key.
                entries.children[0].is_nullable = false;
                (Kind::Map { keys_sorted: false }, entries)
            }
            _ => (Kind::List, self.required_field(repeated, levels)?),
        };
        (map.kind, map.children) = (kind, vec![child]);
        Ok(())
    }

    /// Adds a column's CRS to the total. Each footer key that was searched for it counts as a byte,
    /// which limits the time as well.
    fn count_crs(&mut self, metadata: &Metadata) -> Result<()> {
        let copied: usize = metadata.iter().map(|(_, value)| value.len()).sum();
        self.crs_bytes += copied + self.footer.key_values().len();
        if self.crs_bytes > MAX_CRS_BYTES {
            return Err(over_limit!(
                self.crs_bytes,
                MAX_CRS_BYTES,
                "The geometry columns have at least {} bytes of coordinate systems, and the limit is {}. Split the file."
            ));
        }
        Ok(())
    }

    fn make_leaf(
        &mut self,
        field: &mut Field,
        node: &Node,
        physical: PhysicalType,
        levels: Levels,
    ) -> Result<()> {
        let layout = leaf::layout(node.element, physical)?;
        let mut data_type = leaf::plain_type(physical, layout);
        let mut is_ordered = true;
        if let Some(logical) = &node.element.logical {
            let annotated = leaf::annotated_type(logical, physical, layout);
            let is_geometry =
                matches!(logical, LogicalType::Geometry { .. } | LogicalType::Geography { .. });
            is_ordered = annotated.is_some() && !is_geometry;
            if let Some(annotated) = annotated {
                data_type = annotated;
                field.metadata = extension::describe(logical, self.footer);
            }
            if is_geometry {
                self.count_crs(&field.metadata)?;
            }
        }
        field.kind = Kind::Leaf {
            column: self.leaves.len(),
            data_type: data_type.clone(),
            is_dictionary: false,
            is_ordered: false,
            replaces_invalid_utf8: false,
        };
        let leaf = Leaf {
            element: node.index,
            physical,
            layout,
            data_type,
            is_ordered,
            max_repetition: levels.repetition,
            max_definition: levels.definition,
        };
        crate::buffer::try_push(&mut self.leaves, leaf)
    }
}

/// A required struct without children, to be filled in.
fn bare_field(node: &Node, levels: Levels) -> Field {
    Field {
        id: 0,
        name: node.element.name.clone(),
        kind: Kind::Struct,
        is_nullable: false,
        defined_at: levels.definition,
        element: Some(node.index),
        geometry: None,
        metadata: Metadata::new(),
        children: Vec::new(),
    }
}
