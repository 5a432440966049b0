//! Drives a scan over a file in memory. The tests and fuzz targets reach `Scan` only through here.

use marquetry::internals::error::Error;
use marquetry::internals::ipc::Message;
use marquetry::internals::limits::Limits;
use marquetry::internals::page::Need;
use marquetry::internals::plan::File;
use marquetry::internals::scan::{Consumer, Scan, ScanOptions, Stage, Step};
use std::ops::{ControlFlow, Range};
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
    /// Its bits go round, and say for each step and stage whether the stage first runs ahead.
    pub run_ahead: u64,
}

/// What a scan has asked for and foretold.
#[derive(Default)]
pub struct Trace {
    pub needs: Vec<(Consumer, Range<u64>)>,
    pub hints: Vec<(Consumer, Range<u64>)>,
    /// The row groups and the ranges of its explanation.
    pub explained: Vec<(usize, Option<&'static str>, usize)>,
    pub planned: Vec<Range<u64>>,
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

    pub fn trace(&self, bytes: &[u8]) -> Result<Trace, Error> {
        self.visit(bytes, |_, _| ControlFlow::Continue(()))
    }

    /// The length at the end of `bytes` must be that of a footer inside them.
    pub fn visit(
        &self,
        bytes: &[u8],
        mut visit: impl FnMut(Kind, &Message) -> ControlFlow<()>,
    ) -> Result<Trace, Error> {
        let (data, footer) = split_footer(bytes).expect("a footer");
        let mut scan = self.start(footer, Some(data.len() as u64))?;
        let (mut trace, mut run_ahead) = (Trace::default(), self.run_ahead);
        loop {
            for stage in [Stage::Statistics, Stage::Lookup, Stage::Filter] {
                run_ahead = run_ahead.rotate_right(1);
                if run_ahead & 1 == 1
                    && let Step::Need(need) = scan.run_ahead(stage)
                {
                    trace.needs.push(self.answer(&mut scan, need, data)?);
                }
            }
            let hints = scan.take_hints().into_iter();
            trace.hints.extend(hints.map(|(consumer, range)| (consumer, range.bytes)));
            let flow = match scan.step().map_err(|failure| failure.error)? {
                Step::Need(need) => {
                    trace.needs.push(self.answer(&mut scan, need, data)?);
                    continue;
                }
                Step::Pause | Step::Pass => continue,
                Step::Schema(message) => visit(Kind::Schema, &message),
                Step::Dictionary { message, .. } => visit(Kind::Dictionary, &message),
                Step::Batch { rows, message } => visit(Kind::Batch { rows }, &message),
                Step::Done => ControlFlow::Break(()),
            };
            if flow.is_break() {
                trace.explained = scan.explanation().row_groups.clone();
                trace.planned = scan.explanation().ranges.clone();
                return Ok(trace);
            }
        }
    }

    fn answer(
        &self,
        scan: &mut Scan,
        need: Need,
        data: &[u8],
    ) -> Result<(Consumer, Range<u64>), Error> {
        assert!(need.start < need.end && need.end <= need.limit, "{need:?}");
        assert!(need.limit <= data.len() as u64, "{need:?} passes the data's end");
        let end = match self.supply {
            Supply::Least => need.end,
            Supply::Most => need.limit,
        };
        let part = &data[need.start as usize..end as usize];
        scan.supply(part.len())?.copy_from_slice(part);
        Ok((scan.consumer(), need.start..end))
    }

    pub fn open(&self, footer: &[u8], data_end: Option<u64>) -> Result<File, Error> {
        File::open(footer.to_vec(), data_end, self.limits)
    }

    pub fn start(&self, footer: &[u8], data_end: Option<u64>) -> Result<Scan, Error> {
        Scan::new(Rc::new(self.open(footer, data_end)?), self.options.clone())
    }
}

/// What lies before the footer, and the footer.
pub fn split_footer(file: &[u8]) -> Option<(&[u8], &[u8])> {
    let (rest, &[length @ .., _, _, _, _]) = file.split_last_chunk::<8>()?;
    rest.split_at_checked(rest.len().checked_sub(u32::from_le_bytes(length) as usize)?)
}
