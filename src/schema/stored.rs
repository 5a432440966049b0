//! The Arrow schema that Arrow's writers store in the footer. It is only a hint: it restores what
//! Parquet cannot say, and is ignored wherever it does not fit.
//!
//! It is an IPC schema message in base64. The numbers passed to a `FlatbufferTable` are the
//! positions of fields in the tables of
//! <https://github.com/apache/arrow/blob/main/format/Schema.fbs>.

use super::flatbuffer::FlatbufferTable;
use super::{DataType, EXTENSION_PREFIX, Field, Kind, Metadata, Schema, type_tag as tag};
use crate::format::{Footer, TimeUnit, text};
use alloc::string::String;
use alloc::vec::Vec;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

pub const KEY: &[u8] = b"ARROW:schema";

const CONTINUATION: [u8; 4] = [0xff; 4];
const SCHEMA_HEADER: u8 = 1;

/// The positions of the fields of Arrow's `Field` table.
mod slot {
    pub const NAME: usize = 0;
    pub const TYPE_TAG: usize = 2;
    pub const TYPE: usize = 3;
    pub const DICTIONARY: usize = 4;
    pub const CHILDREN: usize = 5;
    pub const METADATA: usize = 6;
}

pub fn apply(footer: &Footer, schema: &mut Schema) -> Option<()> {
    let bytes = STANDARD.decode(footer.value_of(KEY)?).ok()?;
    let message = FlatbufferTable::root(if bytes.starts_with(&CONTINUATION) {
        bytes.get(8..)?
    } else {
        &bytes
    })?;
    let stored = message.table(2).filter(|_| message.byte(1) == Some(SCHEMA_HEADER))?;
    let fields = matching_fields(stored.tables(1), &schema.fields, true)?;
    let mut restorer = Restorer { budget: 2 * bytes.len() };
    for (field, stored) in schema.fields.iter_mut().zip(fields) {
        restorer.restore(field, stored);
    }
    // arrow-rs keeps a schema's metadata only here.
    restorer.merge_metadata(&mut schema.metadata, stored, 2, true);
    Some(())
}

/// The stored fields, if there is one for each of `fields`. Only top-level names are compared,
/// since writers rename the children of lists and maps.
fn matching_fields<'a>(
    stored: impl ExactSizeIterator<Item = Option<FlatbufferTable<'a>>>,
    fields: &[Field],
    by_name: bool,
) -> Option<Vec<FlatbufferTable<'a>>> {
    if stored.len() != fields.len() {
        return None;
    }
    let fits = |it: &FlatbufferTable, field: &Field| {
        !by_name || it.string(slot::NAME) == field.name.as_bytes()
    };
    stored.zip(fields).map(|(stored, field)| stored.filter(|it| fits(it, field))).collect()
}

/// Whether the column has the width of the stored type. An extension is valid only on that.
fn has_stored_width(data_type: &DataType, parameters: FlatbufferTable) -> bool {
    match *data_type {
        DataType::Int { bits, is_signed } => {
            parameters.int(0) == Some(bits.into()) && (parameters.byte(1) == Some(1)) == is_signed
        }
        DataType::Float { bits } => parameters.byte(0).unwrap_or(0) == bits / 32,
        DataType::FixedSizeBinary(width) => parameters.int(0) == Some(width as i32),
        _ => true,
    }
}

/// Copies what the stored schema adds into the fields that were made from Parquet's.
struct Restorer {
    /// Bytes that may still be copied. A flatbuffer can point at one long string many times.
    budget: usize,
}

impl Restorer {
    fn restore(&mut self, field: &mut Field, stored: FlatbufferTable) -> Option<()> {
        let (tag, parameters) = (stored.byte(slot::TYPE_TAG)?, stored.table(slot::TYPE)?);
        let children = matching_fields(stored.tables(slot::CHILDREN), &field.children, false)?;
        let mut takes_extension = true;
        match &mut field.kind {
            Kind::Leaf { data_type, is_dictionary, is_ordered, .. } => {
                self.restore_type(data_type, tag, parameters)?;
                takes_extension = has_stored_width(data_type, parameters);
                if let (Some(encoding), DataType::Utf8 | DataType::Binary) =
                    (stored.table(slot::DICTIONARY), data_type)
                {
                    (*is_dictionary, *is_ordered) = (true, encoding.byte(2) == Some(1));
                }
            }
            Kind::Struct if tag == tag::STRUCT => {}
            Kind::List if tag::ANY_LIST.contains(&tag) => {}
            Kind::List if tag == tag::FIXED_SIZE_LIST => {
                field.kind = Kind::FixedSizeList(parameters.int(0).unwrap_or(0).try_into().ok()?);
            }
            Kind::Map { keys_sorted } if tag == tag::MAP => {
                *keys_sorted = parameters.byte(0) == Some(1)
            }
            _ => return None,
        }
        for (child, stored) in field.children.iter_mut().zip(children) {
            self.restore(child, stored);
        }
        self.merge_metadata(&mut field.metadata, stored, slot::METADATA, takes_extension)
    }

    /// `None` if the stored type is of another kind.
    fn restore_type(
        &mut self,
        data_type: &mut DataType,
        tag: u8,
        parameters: FlatbufferTable,
    ) -> Option<()> {
        let fits = match data_type {
            // Parquet has no annotation for durations, `Date64` or seconds, so arrow-rs writes
            // them as plain integers.
            DataType::Int { bits: 32 | 64, is_signed: true } if tag != tag::INT => {
                let temporal = self.temporal_type(tag, parameters)?;
                let has_same_width = temporal.layout() == data_type.layout();
                if has_same_width {
                    *data_type = temporal;
                }
                has_same_width
            }
            DataType::Timestamp { zone, .. } if tag == tag::TIMESTAMP => {
                if !zone.is_empty() && !parameters.string(1).is_empty() {
                    *zone = self.copy(parameters.string(1))?;
                }
                true
            }
            DataType::Decimal { bits, .. } if tag == tag::DECIMAL => {
                if parameters.int(2) == Some(256) {
                    *bits = 256;
                }
                true
            }
            DataType::Null => tag == tag::NULL,
            DataType::Boolean => tag == tag::BOOL,
            DataType::Int { .. } => tag == tag::INT,
            DataType::Float { .. } => tag == tag::FLOAT,
            DataType::Date32 => tag == tag::DATE,
            DataType::Time(_) => tag == tag::TIME,
            DataType::Utf8 => tag::ANY_UTF8.contains(&tag),
            DataType::Binary => tag::ANY_BINARY.contains(&tag),
            DataType::FixedSizeBinary(_) => tag == tag::FIXED_SIZE_BINARY,
            _ => false,
        };
        fits.then_some(())
    }

    /// The stored type, if it is a date, a time, a timestamp or a duration.
    fn temporal_type(&mut self, tag: u8, parameters: FlatbufferTable) -> Option<DataType> {
        // A flatbuffer leaves out a value that equals the default, which differs by type.
        let unit = parameters.byte(0).unwrap_or(if tag == tag::TIMESTAMP { 0 } else { 1 });
        let units = [TimeUnit::Second, TimeUnit::Milli, TimeUnit::Micro, TimeUnit::Nano];
        Some(match (tag, unit, *units.get(usize::from(unit))?) {
            (tag::DATE, 0, _) => DataType::Date32,
            (tag::DATE, 1, _) => DataType::Date64,
            (tag::TIME, _, unit) => DataType::Time(unit),
            (tag::TIMESTAMP, _, unit) => {
                DataType::Timestamp { unit, zone: self.copy(parameters.string(1))? }
            }
            (tag::DURATION, _, unit) => DataType::Duration(unit),
            _ => return None,
        })
    }

    /// Adds the stored pairs to `metadata`. A key that is already there keeps its value.
    fn merge_metadata(
        &mut self,
        metadata: &mut Metadata,
        owner: FlatbufferTable,
        slot: usize,
        takes_extension: bool,
    ) -> Option<()> {
        // Keeps the search for each key from making this quadratic.
        const MAX_COMPARED_KEYS: usize = 1000;
        let known = metadata.len().min(MAX_COMPARED_KEYS);
        for pair in owner.tables(slot) {
            let (key, value) = (self.copy(pair?.string(0))?, self.copy(pair?.string(1))?);
            let is_wanted =
                key.as_bytes() != KEY && (takes_extension || !key.starts_with(EXTENSION_PREFIX));
            if is_wanted && metadata[..known].iter().all(|known| known.0 != key) {
                crate::buffer::try_push(metadata, (key, value)).ok()?;
            }
        }
        Some(())
    }

    fn copy(&mut self, bytes: &[u8]) -> Option<String> {
        self.budget = self.budget.checked_sub(bytes.len() + 4)?;
        Some(text(bytes))
    }
}
