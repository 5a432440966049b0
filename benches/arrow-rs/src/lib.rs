//! arrow-rs at its best: one copy in, and IPC buffers that JavaScript copies out once.
//!
//! The input is the benchmark's own, so an error simply traps.

use std::cell::RefCell;
use std::sync::Arc;

use arrow_buffer::Buffer;
use arrow_ipc::writer::StreamEncoder;
use arrow_schema::{DataType, Field, Schema};
use bytes::Bytes;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader,
    ParquetRecordBatchReaderBuilder,
};

pub struct Scan {
    reader: ParquetRecordBatchReader,
    encoder: StreamEncoder,
    buffers: Vec<Buffer>,
}

thread_local! {
    /// The number of buffers, then the address and length of each.
    static SEGMENTS: RefCell<Vec<usize>> = const { RefCell::new(Vec::new()) };
}

#[unsafe(no_mangle)]
pub extern "C" fn allocate(length: usize) -> *mut u8 {
    Box::into_raw(Box::<[u8]>::new_uninit_slice(length)).cast()
}

/// # Safety
/// `file` comes from `allocate(length)`, has been filled, and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn open(
    file: *mut u8,
    length: usize,
    batch_size: usize,
    keep_dictionaries: bool,
) -> Box<Scan> {
    // SAFETY: the caller's promise.
    let file = Bytes::from(unsafe { Vec::from_raw_parts(file, length, length) });
    // A stored schema can ask for large or view types, where marquetry gives plain ones.
    let options = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
    let mut metadata = ArrowReaderMetadata::load(&file, options.clone()).unwrap();
    if keep_dictionaries {
        let options = options.with_schema(Arc::new(with_dictionaries(metadata.schema())));
        metadata = ArrowReaderMetadata::try_new(metadata.metadata().clone(), options).unwrap();
    }
    let encoder = StreamEncoder::try_new(metadata.schema()).unwrap();
    let reader = ParquetRecordBatchReaderBuilder::new_with_metadata(file, metadata)
        .with_batch_size(batch_size)
        .build()
        .unwrap();
    Box::new(Scan { reader, encoder, buffers: Vec::new() })
}

/// Decodes up to `batches` batches. The table of their segments is valid until the next call.
#[unsafe(no_mangle)]
pub extern "C" fn advance(scan: &mut Scan, batches: usize) -> *const usize {
    scan.buffers.clear();
    for batch in scan.reader.by_ref().take(batches) {
        let encoded = scan.encoder.encode(&batch.unwrap()).unwrap();
        scan.buffers.extend(encoded);
    }
    SEGMENTS.with_borrow_mut(|segments| {
        segments.clear();
        segments.push(scan.buffers.len());
        for buffer in &scan.buffers {
            segments.extend([buffer.as_ptr() as usize, buffer.len()]);
        }
        segments.as_ptr()
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn finish(_scan: Box<Scan>) {}

fn with_dictionaries(schema: &Schema) -> Schema {
    let dictionary = DataType::Dictionary(Box::new(DataType::Int32), Box::new(DataType::Utf8));
    let fields = schema.fields().iter().map(|field| match field.data_type() {
        DataType::Utf8 => Field::clone(field).with_data_type(dictionary.clone()),
        _ => Field::clone(field),
    });
    Schema::new(fields.collect::<Vec<_>>())
}
