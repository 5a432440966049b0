//! Reads built files of one column, and takes their buffers apart without an Arrow library.

use crate::support::craft::OneColumn;
use crate::support::scan::{Kind, Output, Reading, Supply};
use marquetry::internals::error::Code;

pub fn batches(file: &OneColumn, batch_size: usize) -> Vec<Output> {
    let reading = Reading { supply: Supply::Least, ..Reading::in_batches_of(batch_size) };
    let mut outputs = reading.read(&file.clone().into_bytes()).unwrap();
    outputs.retain(|output| matches!(output.kind, Kind::Batch { .. }));
    outputs
}

/// The buffers of the whole file as one batch.
pub fn buffers(file: &OneColumn) -> Vec<Vec<u8>> {
    let [batch] = batches(file, usize::MAX).try_into().unwrap();
    batch.buffers
}

/// The values of a column without nulls, from batches of the given size.
pub fn values(file: &OneColumn, batch_size: usize) -> Vec<u8> {
    batches(file, batch_size).iter().flat_map(|batch| batch.buffers.concat()).collect()
}

pub fn refusal(file: &OneColumn) -> Code {
    Reading::default().read(&file.clone().into_bytes()).unwrap_err().code
}
