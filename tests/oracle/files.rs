//! Writes with arrow-rs, and has it validate what we read.

use crate::support::scan::{Kind, Reading};
use arrow_array::{Array, RecordBatch};
use arrow_ipc::reader::StreamReader;
use arrow_schema::Schema;
use fastrand::Rng;
use parquet::arrow::{ArrowSchemaConverter, ArrowWriter};
use parquet::basic::{Compression, Encoding, Type};
use parquet::file::properties::{
    DeltaBinaryPackedEncoderOptions, WriterProperties, WriterPropertiesBuilder, WriterVersion,
};

pub fn write(table: &RecordBatch, properties: WriterPropertiesBuilder) -> Vec<u8> {
    let mut writer =
        ArrowWriter::try_new(Vec::new(), table.schema(), Some(properties.build())).unwrap();
    writer.write(table).unwrap();
    writer.into_inner().unwrap()
}

pub fn read(file: &[u8], reading: &Reading) -> Vec<RecordBatch> {
    let mut outputs = reading.read(file).unwrap();
    // Merged dictionaries come last, and the caller moves them to the front.
    if reading.options.merge_dictionaries {
        outputs.sort_by_key(|output| matches!(output.kind, Kind::Batch { .. }));
    }
    let stream = outputs.iter().map(|output| &*output.bytes).collect::<Vec<_>>().concat();
    let batches = StreamReader::try_new(stream.as_slice(), None).unwrap();
    let batches: Vec<_> = batches.map(Result::unwrap).collect();
    for column in batches.iter().flat_map(RecordBatch::columns) {
        column.to_data().validate_full().unwrap();
    }
    batches
}

pub fn random_properties(rng: &mut Rng, schema: &Schema, rows: usize) -> WriterPropertiesBuilder {
    let page_rows = rng.choice([1, 7, 64, 500, 20_000]).unwrap().max(rows / 100);
    let (block, miniblocks) = rng.choice([(128, 4), (128, 1), (256, 8), (4096, 2)]).unwrap();
    let deltas = DeltaBinaryPackedEncoderOptions::try_new(block, miniblocks).unwrap();
    let mut properties = WriterProperties::builder()
        .set_writer_version(
            rng.choice([WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0]).unwrap(),
        )
        .set_max_row_group_row_count(rng.bool().then(|| rng.usize(rows / 4..=rows) + 1))
        .set_data_page_row_count_limit(page_rows)
        .set_write_batch_size(page_rows.min(rng.choice([50, 1024]).unwrap()))
        .set_data_page_size_limit(rng.choice([300, 5000, 1 << 20]).unwrap())
        .set_dictionary_page_size_limit(rng.choice([20, 600, 1 << 20]).unwrap())
        .set_write_page_header_statistics(rng.bool())
        .set_write_path_in_schema(rng.bool())
        .set_delta_binary_packed_encoder_options(deltas);
    for column in ArrowSchemaConverter::new().convert(schema).unwrap().columns() {
        let path = || column.path().clone();
        properties = properties
            .set_column_encoding(path(), random_encoding(rng, column.physical_type()))
            .set_column_dictionary_enabled(path(), rng.u8(..5) < 2)
            .set_column_compression(path(), random_codec(rng));
    }
    properties
}

fn random_encoding(rng: &mut Rng, physical: Type) -> Encoding {
    use Encoding::*;
    let encodings: &[Encoding] = match physical {
        Type::BOOLEAN => &[PLAIN, RLE],
        Type::INT32 | Type::INT64 => &[PLAIN, DELTA_BINARY_PACKED, BYTE_STREAM_SPLIT],
        Type::FLOAT | Type::DOUBLE => &[PLAIN, BYTE_STREAM_SPLIT, ALP],
        Type::BYTE_ARRAY => &[PLAIN, DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY],
        Type::FIXED_LEN_BYTE_ARRAY => &[PLAIN, DELTA_BYTE_ARRAY, BYTE_STREAM_SPLIT],
        Type::INT96 => &[PLAIN],
    };
    *rng.choice(encodings).unwrap()
}

/// Mostly none, since compressing is slow without optimisation.
fn random_codec(rng: &mut Rng) -> Compression {
    match rng.u8(..16) {
        // The wasm tests have no compressors.
        _ if cfg!(target_arch = "wasm32") => Compression::UNCOMPRESSED,
        0 => Compression::SNAPPY,
        1 => Compression::GZIP(Default::default()),
        2 => Compression::BROTLI(Default::default()),
        3 => Compression::LZ4,
        4 => Compression::LZ4_RAW,
        5 => Compression::ZSTD(Default::default()),
        _ => Compression::UNCOMPRESSED,
    }
}
