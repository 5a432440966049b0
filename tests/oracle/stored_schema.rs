//! A stored Arrow schema that is at odds with the file.

use crate::files::read;
use crate::support::scan::Reading;
use arrow_array::{RecordBatch, new_null_array};
use arrow_schema::DataType::{self, *};
use arrow_schema::{Field, Schema};
use parquet::arrow::arrow_writer::ArrowWriterOptions;
use parquet::arrow::{ARROW_SCHEMA_META_KEY, ArrowWriter, encode_arrow_schema};
use parquet::file::metadata::KeyValue;
use std::collections::HashMap;

/// The field that comes out of a column of one type, with a stored extension over another.
fn read_field(written: &DataType, stored: &DataType) -> Field {
    let metadata = [("ARROW:extension:name", "example"), ("unit", "m")];
    let metadata = HashMap::from(metadata.map(|(key, value)| (key.to_string(), value.to_string())));
    let stored = Schema::new(vec![Field::new("x", stored.clone(), true).with_metadata(metadata)]);
    let table = RecordBatch::try_from_iter([("x", new_null_array(written, 1))]).unwrap();
    let options = ArrowWriterOptions::new().with_skip_arrow_metadata(true);
    let mut writer =
        ArrowWriter::try_new_with_options(Vec::new(), table.schema(), options).unwrap();
    let pair = KeyValue::new(ARROW_SCHEMA_META_KEY.into(), encode_arrow_schema(&stored));
    writer.append_key_value_metadata(pair);
    writer.write(&table).unwrap();
    read(&writer.into_inner().unwrap(), &Reading::default())[0].schema().field(0).clone()
}

#[test]
fn an_extension_is_kept_only_on_its_own_storage() {
    let families =
        [[Int8, UInt8, Int64], [Float16, Float32, Float64], [2, 15, 16].map(FixedSizeBinary)];
    for family in &families {
        for (written, stored) in family.iter().flat_map(|it| family.iter().map(move |to| (it, to)))
        {
            let field = read_field(written, stored);
            assert_eq!(field.data_type(), written);
            assert!(field.metadata().contains_key("unit"));
            assert_eq!(field.extension_type_name().is_some(), written == stored, "{field}");
        }
    }
}
