//! Drives a scan over a file in memory. The tests and fuzz targets reach `Scan` only through here.

use marquetry::internals::error::Error;
use marquetry::internals::ipc::Message;
use marquetry::internals::limits::Limits;
use marquetry::internals::plan::File;
use marquetry::internals::scan::{Scan, ScanOptions, Step};
use std::ops::ControlFlow;
use std::rc::Rc;

/// How much of what a need allows is supplied.
#[derive(Clone, Copy, Debug, Default)]
pub enum Supply {
    Least,
    #[default]
    Most,
}

#[derive(Clone, Default)]
pub struct Reading {
    pub options: ScanOptions,
    pub limits: Limits,
    pub supply: Supply,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Schema,
    Dictionary,
    Batch { rows: usize },
}

/// An IPC message, copied out of the scan.
#[derive(Debug)]
pub struct Output {
    pub kind: Kind,
    pub bytes: Vec<u8>,
    /// Those of its buffers that are not empty.
    pub buffers: Vec<Vec<u8>>,
}

impl Output {
    fn new(kind: Kind, message: &Message) -> Self {
        let mut bytes = vec![0; message.byte_len()];
        for (offset, part) in message.segments() {
            bytes[offset..][..part.len()].copy_from_slice(part);
        }
        let buffers = message.segments().skip(1).map(|(_, part)| part.to_vec());
        let buffers = buffers.filter(|part| !part.is_empty()).collect();
        Self { kind, bytes, buffers }
    }
}

impl Reading {
    pub fn in_batches_of(batch_size: usize) -> Self {
        Self { options: ScanOptions { batch_size, ..Default::default() }, ..Self::default() }
    }

    /// All the messages of a file.
    pub fn read(&self, bytes: &[u8]) -> Result<Vec<Output>, Error> {
        let mut outputs = Vec::new();
        self.visit(bytes, |kind, message| {
            outputs.push(Output::new(kind, message));
            ControlFlow::Continue(())
        })?;
        Ok(outputs)
    }

    /// The length at the end of `bytes` must be that of a footer inside them.
    pub fn visit(
        &self,
        bytes: &[u8],
        mut visit: impl FnMut(Kind, &Message) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let (data, footer) = split_footer(bytes).expect("a footer");
        let mut scan = self.start(footer, Some(data.len() as u64))?;
        loop {
            let flow = match scan.step().map_err(|failure| failure.error)? {
                Step::Need(need) => {
                    assert!(need.start < need.end && need.end <= need.limit, "{need:?}");
                    assert!(need.limit <= data.len() as u64, "{need:?} passes the data's end");
                    let end = match self.supply {
                        Supply::Least => need.end,
                        Supply::Most => need.limit,
                    };
                    let part = &data[need.start as usize..end as usize];
                    scan.supply(part.len())?.copy_from_slice(part);
                    continue;
                }
                Step::Schema(message) => visit(Kind::Schema, &message),
                Step::Dictionary { message, .. } => visit(Kind::Dictionary, &message),
                Step::Batch { rows, message } => visit(Kind::Batch { rows }, &message),
                Step::Done => return Ok(()),
            };
            if flow.is_break() {
                return Ok(());
            }
        }
    }

    pub fn open(&self, footer: &[u8], data_end: Option<u64>) -> Result<File, Error> {
        File::open(footer.to_vec(), data_end, self.limits)
    }

    pub fn start(&self, footer: &[u8], data_end: Option<u64>) -> Result<Scan, Error> {
        Scan::new(Rc::new(self.open(footer, data_end)?), &self.options)
    }
}

/// What lies before the footer, and the footer.
pub fn split_footer(file: &[u8]) -> Option<(&[u8], &[u8])> {
    let (rest, &[length @ .., _, _, _, _]) = file.split_last_chunk::<8>()?;
    rest.split_at_checked(rest.len().checked_sub(u32::from_le_bytes(length) as usize)?)
}
