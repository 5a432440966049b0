//! The output schema: the chosen fields, with the type options applied.

use super::File;
use crate::error::{Result, fault, over_limit};
use crate::format::{PhysicalType, TimeUnit};
use crate::limits::MAX_READ_LAYERS;
use crate::schema::{DataType, EXTENSION_PREFIX, Field, GeometryOutput, Kind};
use alloc::string::String;
use alloc::vec::Vec;

/// Which leaves are output as Arrow dictionaries.
#[derive(Clone, Default)]
pub enum Dictionaries {
    #[default]
    /// Those that are dictionaries in the stored Arrow schema.
    AsStored,
    /// Every string and binary leaf.
    All,
    /// These leaves, and the string and binary leaves under these groups.
    Only(Vec<usize>),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum DecimalAs {
    #[default]
    Decimal,
    Float,
    Text,
}

#[derive(Clone)]
pub struct GeometryColumn {
    pub id: usize,
    pub output: GeometryOutput,
    /// The name and the metadata of its extension type, in place of the stored ones.
    pub extension: Option<[String; 2]>,
}

/// Fields are named by [`Field::id`].
#[derive(Clone, Default)]
pub struct Projection {
    /// In output order. `None` is all.
    pub columns: Option<Vec<usize>>,
    pub dictionaries: Dictionaries,
    pub decimal: DecimalAs,
    pub int64_as_float: bool,
    /// `None` is microseconds.
    pub int96_unit: Option<TimeUnit>,
    pub binary_as_string: bool,
    pub replace_invalid_utf8: bool,
    /// By rising id.
    pub geometries: Vec<GeometryColumn>,
    /// The name of a last field, with the rows' numbers. No column of the file backs it.
    pub row_number: Option<String>,
}

impl Projection {
    pub fn apply(&self, file: &File) -> Result<Vec<Field>> {
        let mut fields = match &self.columns {
            Some(ids) => select(&file.schema.fields, ids)?,
            None => file.schema.fields.clone(),
        };
        let layers = count_layers(&fields);
        if layers > MAX_READ_LAYERS {
            return Err(over_limit!(
                layers,
                MAX_READ_LAYERS,
                "The read has {} columns, counting a nested one once for each level, and the limit is {}. Select fewer."
            ));
        }
        let is_all = matches!(self.dictionaries, Dictionaries::All);
        for field in &mut fields {
            self.apply_type_options(file, field, is_all);
        }
        Ok(fields)
    }

    pub fn has_geoarrow(&self) -> bool {
        self.geometries.iter().any(|it| matches!(it.output, GeometryOutput::GeoArrow(_)))
    }

    pub fn row_number_field(&self, others: &[Field]) -> Result<Option<Field>> {
        let Some(name) = self.row_number.clone() else { return Ok(None) };
        if others.iter().any(|field| field.name == name) {
            return Err(fault!(
                InvalidOption,
                "rowNumber is the name of a selected column. Choose another name."
            ));
        }
        let data_type = match self.int64_as_float {
            true => DataType::Float { bits: 64 },
            false => DataType::Int { bits: 64, is_signed: true },
        };
        let (is_dictionary, is_ordered, replaces_invalid_utf8) = Default::default();
        let column = usize::MAX;
        Ok(Some(Field {
            id: usize::MAX,
            name,
            kind: Kind::Leaf {
                column,
                data_type,
                is_dictionary,
                is_ordered,
                replaces_invalid_utf8,
            },
            is_nullable: false,
            defined_at: 0,
            element: None,
            geometry: None,
            metadata: Vec::new(),
            children: Vec::new(),
        }))
    }

    /// Returns whether the type of the field, or of one below it, changed.
    fn apply_type_options(
        &self,
        file: &File,
        field: &mut Field,
        is_under_dictionary: bool,
    ) -> bool {
        let is_named =
            matches!(&self.dictionaries, Dictionaries::Only(ids) if ids.contains(&field.id));
        let mut is_changed = false;
        for child in &mut field.children {
            is_changed |= self.apply_type_options(file, child, is_under_dictionary || is_named);
        }
        if let Kind::Leaf { column, data_type, is_dictionary, replaces_invalid_utf8, .. } =
            &mut field.kind
        {
            *replaces_invalid_utf8 = self.replace_invalid_utf8;
            if let Some(chosen) = self.choose_type(file, *column, data_type) {
                (*data_type, is_changed) = (chosen, true);
            }
            if !matches!(self.dictionaries, Dictionaries::AsStored) {
                let is_string = matches!(data_type, DataType::Utf8 | DataType::Binary);
                *is_dictionary =
                    is_under_dictionary && is_string || is_named && *data_type != DataType::Null;
            }
            // Arrow's own extension types refuse a dictionary as their storage.
            let mut metadata = field.metadata.iter();
            if *is_dictionary
                && metadata.any(|(key, name)| is_extension_key(key) && name.starts_with("arrow."))
            {
                drop_extension(field);
            }
        }
        if is_changed {
            drop_extension(field);
        }
        if let Ok(found) = self.geometries.binary_search_by_key(&field.id, |it| it.id) {
            is_changed |= self.geometries[found].apply(file, field);
        }
        is_changed
    }

    /// The type that the options give a leaf, if it is not `stored`.
    fn choose_type(&self, file: &File, column: usize, stored: &DataType) -> Option<DataType> {
        let leaf = &file.schema.leaves[column];
        let is_annotated = file.footer.elements[leaf.element].logical.is_some();
        match stored {
            DataType::Decimal { .. } if self.decimal == DecimalAs::Text => Some(DataType::Utf8),
            DataType::Decimal { .. } if self.decimal == DecimalAs::Float => {
                Some(DataType::Float { bits: 64 })
            }
            DataType::Int { bits: 64, .. } if self.int64_as_float => {
                Some(DataType::Float { bits: 64 })
            }
            DataType::Timestamp { zone, .. } if leaf.physical == PhysicalType::Int96 => {
                Some(DataType::Timestamp { unit: self.int96_unit?, zone: zone.clone() })
            }
            DataType::Binary if self.binary_as_string && !is_annotated => Some(DataType::Utf8),
            _ => None,
        }
    }
}

impl GeometryColumn {
    /// Returns whether the field's type changed. It stays a leaf until `geometry::nest_fields`.
    fn apply(&self, file: &File, field: &mut Field) -> bool {
        let is_converted = self.output != GeometryOutput::Stored;
        match &mut field.kind {
            _ if !is_converted => {}
            Kind::Leaf { column, data_type, is_dictionary, .. }
                if matches!(file.schema.leaves[*column].data_type, DataType::Binary) =>
            {
                (*data_type, *is_dictionary) = (DataType::Binary, false)
            }
            _ => return false,
        }
        field.geometry = Some(self.output);
        if let Some(values) = &self.extension {
            drop_extension(field);
            for (key, value) in ["name", "metadata"].into_iter().zip(values) {
                field.metadata.push(([EXTENSION_PREFIX, key].concat(), value.clone()));
            }
        }
        is_converted
    }
}

/// A column's reader has state for each field on its path. This is their number over all columns.
fn count_layers(fields: &[Field]) -> usize {
    fields.iter().map(|field| field.leaf_count() + count_layers(&field.children)).sum()
}

fn is_extension_key(key: &str) -> bool {
    key.starts_with(EXTENSION_PREFIX)
}

/// An extension type is valid only on the storage type that it was written with.
fn drop_extension(field: &mut Field) {
    field.metadata.retain(|(key, _)| !is_extension_key(key));
}

/// The fields that are or contain one of `ids`, in the order in which `ids` first name them.
fn select(fields: &[Field], ids: &[usize]) -> Result<Vec<Field>> {
    let mut ids_by_field: Vec<Vec<usize>> = alloc::vec![Vec::new(); fields.len()];
    let mut order = Vec::new();
    for &id in ids {
        let index = fields.partition_point(|field| field.end_id() <= id);
        let inside =
            ids_by_field.get_mut(index).ok_or(fault!(InvalidOption, "A column does not exist."))?;
        if inside.is_empty() {
            order.push(index);
        }
        inside.push(id);
    }
    order.into_iter().map(|index| narrow(&fields[index], &ids_by_field[index], false)).collect()
}

/// The field with only the descendants that `ids` name. A map's entries keep both their key and their value.
fn narrow(field: &Field, ids: &[usize], is_entries: bool) -> Result<Field> {
    let mut narrowed = field.clone();
    if ids.contains(&field.id) {
        return Ok(narrowed);
    }
    if is_entries || field.kind.is_repeated() {
        for child in &mut narrowed.children {
            let inside: Vec<usize> =
                ids.iter().copied().filter(|id| (child.id..child.end_id()).contains(id)).collect();
            if !inside.is_empty() {
                *child = narrow(child, &inside, matches!(field.kind, Kind::Map { .. }))?;
            }
        }
    } else {
        narrowed.children = select(&field.children, ids)?;
    }
    // Without a leaf there would be no levels to give the field's own nulls and lengths.
    if narrowed.leaf_count() == 0 {
        return Ok(field.clone());
    }
    drop_extension(&mut narrowed);
    Ok(narrowed)
}
