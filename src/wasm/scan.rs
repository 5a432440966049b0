//! A scan whose steps are numbers and addresses, so that JavaScript copies each byte once, straight
//! from or to wasm memory.

use super::describe;
use super::failure::throw;
use crate::error::Error;
use crate::page::Need;
use crate::plan::{ByteRange, File};
use crate::scan::{self, Consumer, ScanOptions, Stage, Step};
use alloc::rc::Rc;
use alloc::vec::Vec;
use wasm_bindgen::prelude::*;

/// `STEP` in `src/js/engine/bindings.ts` has the same numbers.
const NEED: u32 = 0;
const SCHEMA: u32 = 1;
const DICTIONARY: u32 = 2;
const BATCH: u32 = 3;
const END: u32 = 4;
const PAUSE: u32 = 5;
const PASS: u32 = 6;

#[wasm_bindgen]
pub struct Scan {
    pub(super) scan: scan::Scan,
    file: Rc<File>,
    need: Need,
    /// A dictionary's id, or a batch's rows.
    number: usize,
    /// Where the current message lies. `WasmMessage` in `file/scan/message.ts` gives the format.
    segments: Vec<usize>,
    /// Keeps the first segment alive. The others lie in the scan.
    header: Vec<u8>,
}

impl Scan {
    pub(super) fn start(file: &Rc<File>, options: ScanOptions) -> Result<Self, Error> {
        let scan = scan::Scan::new(file.clone(), options)?;
        Ok(Self {
            scan,
            file: file.clone(),
            need: Need::default(),
            number: 0,
            segments: Vec::new(),
            header: Vec::new(),
        })
    }
}

#[wasm_bindgen]
impl Scan {
    pub fn step(&mut self) -> Result<u32, JsValue> {
        let (kind, number, message) =
            match self.scan.step().map_err(|it| throw(it, Some(&self.file)))? {
                Step::Need(need) => {
                    self.need = need;
                    return Ok(NEED);
                }
                Step::Schema(message) => (SCHEMA, 0, message),
                Step::Dictionary { id, message } => (DICTIONARY, id, message),
                Step::Batch { rows, message } => (BATCH, rows, message),
                Step::Done => return Ok(END),
                Step::Pause => return Ok(PAUSE),
                Step::Pass => return Ok(PASS),
            };
        self.number = number;
        self.segments.clear();
        self.segments.extend([
            message.segments().count(),
            message.byte_len(),
            message.nodes().len(),
        ]);
        for (offset, bytes) in message.segments() {
            self.segments.extend([bytes.as_ptr().expose_provenance(), bytes.len(), offset]);
        }
        self.segments.extend(message.nodes().as_flattened().iter().map(|&count| count as usize));
        self.header = message.into_header();
        Ok(kind)
    }

    #[wasm_bindgen(js_name = runAhead)]
    pub fn run_ahead(&mut self, stage: usize) -> u32 {
        match self.scan.run_ahead([Stage::Statistics, Stage::Lookup, Stage::Filter][stage]) {
            Step::Need(need) => {
                self.need = need;
                NEED
            }
            Step::Pause => PAUSE,
            _ => END,
        }
    }

    #[wasm_bindgen(js_name = spanBytes)]
    pub fn span_bytes(&self) -> usize {
        self.scan.span_bytes()
    }

    #[wasm_bindgen(js_name = needConsumer)]
    pub fn need_consumer(&mut self) -> Vec<f64> {
        flatten(self.scan.consumer()).into()
    }

    #[wasm_bindgen(js_name = needStart)]
    pub fn need_start(&self) -> f64 {
        self.need.start as f64
    }

    #[wasm_bindgen(js_name = needEnd)]
    pub fn need_end(&self) -> f64 {
        self.need.end as f64
    }

    #[wasm_bindgen(js_name = needLimit)]
    pub fn need_limit(&self) -> f64 {
        self.need.limit as f64
    }

    #[wasm_bindgen(js_name = needCodec)]
    pub fn need_codec(&self) -> usize {
        self.need.codec.unwrap_or_default().0
    }

    #[wasm_bindgen(js_name = hintedCodecs)]
    pub fn hinted_codecs(&self) -> u32 {
        self.scan.hinted_codecs()
    }

    pub fn supply(&mut self, length: usize) -> Result<*mut u8, JsValue> {
        Ok(self.scan.supply(length).map_err(|error| throw(error, None))?.as_mut_ptr())
    }

    pub fn fields(&self) -> JsValue {
        super::fields::of_scan(&self.file, self.scan.fields())
    }

    #[wasm_bindgen(js_name = dictionaryCount)]
    pub fn dictionary_count(&self) -> usize {
        self.scan.dictionary_count()
    }

    pub fn segments(&self) -> *const usize {
        self.segments.as_ptr()
    }

    #[wasm_bindgen(js_name = dictionaryIndex)]
    pub fn dictionary_index(&self) -> usize {
        self.number
    }

    #[wasm_bindgen(js_name = batchRows)]
    pub fn batch_rows(&self) -> usize {
        self.number
    }

    /// For each new hint: its consumer, and the start and end of its bytes and of its rows.
    #[wasm_bindgen(js_name = takeHints)]
    pub fn take_hints(&mut self) -> Option<Vec<f64>> {
        let mut numbers = Vec::new();
        for (consumer, ByteRange { bytes, rows }) in self.scan.take_hints() {
            numbers.extend(flatten(consumer));
            numbers.extend([
                bytes.start as f64,
                bytes.end as f64,
                rows.start as f64,
                rows.end as f64,
            ]);
        }
        (!numbers.is_empty()).then_some(numbers)
    }

    pub fn explanation(&self) -> JsValue {
        describe::explanation(self.scan.explanation())
    }

    #[wasm_bindgen(js_name = storedBytes)]
    pub fn stored_bytes(&self) -> f64 {
        self.scan.stored_bytes() as f64
    }

    #[wasm_bindgen(js_name = totalRows)]
    pub fn total_rows(&self) -> Option<f64> {
        self.scan.total_rows().map(|rows| rows as f64)
    }
}

fn flatten(consumer: Consumer) -> [f64; 3] {
    [(consumer.stage as u8).into(), consumer.sequence as f64, consumer.column as f64]
}
