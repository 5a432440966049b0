use super::assemble::push_fields;
use super::batcher::Batcher;
use super::failure::Halt;
use super::selector::{Selector, Span};
use super::{Explanation, Failure, Lane, ScanOptions, Stage};
use crate::column::{Context, DictionaryMode};
use crate::error::Result;
use crate::ipc::{Body, Message};
use crate::page::{Need, PageContext, Window};
use crate::plan::File;
use crate::schema::Field;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::ops::Range;

pub enum Step<'a> {
    /// Answer it through [`Scan::supply`].
    Need(Need),
    Schema(Message<'a>),
    Dictionary {
        id: usize,
        message: Message<'a>,
    },
    Batch {
        rows: usize,
        message: Message<'a>,
    },
    Done,
}

#[derive(Clone, Copy)]
enum State {
    Explain,
    Start,
    Select,
    Fill,
    /// Sends the dictionaries from this id on, and then the batch of these rows, if any.
    Send {
        id: usize,
        rows: Option<usize>,
    },
    Sent,
    Done,
}

/// What the machine stopped at. A [`Step`] is this with the message, which borrows the scan.
enum Event {
    Need,
    Schema,
    Dictionary(usize),
    Batch(usize),
    Done,
}

pub struct Scan {
    file: Rc<File>,
    fields: Vec<Field>,
    selector: Selector,
    batcher: Batcher,
    /// The column of each dictionary id.
    dictionaries: Vec<usize>,
    context: Context,
    state: State,
    /// The span that batches are being cut from, and its wanted rows that none has had yet.
    span: Option<Span>,
    rows_left: usize,
    has_sent_rows: bool,
    total_rows: Option<u64>,
    explanation: Explanation,
}

impl Scan {
    pub fn new(file: Rc<File>, options: &ScanOptions) -> Result<Self> {
        let fields = options.projection.apply(&file)?;
        let keeps_unused =
            options.filter.is_none() && options.offset == 0 && options.limit == u64::MAX;
        let mode = options
            .merge_seed
            .map_or(DictionaryMode::Replace, |seed| DictionaryMode::Merge { seed, keeps_unused });
        let batcher = Batcher::new(&file, &fields, options.batch_size, mode);
        let columns = &batcher.columns;
        let selector = Selector::new(
            file.clone(),
            options,
            columns.iter().map(|column| column.index).collect(),
        )?;
        let pages = PageContext {
            limits: file.limits,
            writer: file.footer.writer,
            verify_checksums: options.verify_checksums,
            decompressor: Default::default(),
        };
        Ok(Self {
            dictionaries: (0..columns.len())
                .filter(|&column| columns[column].is_dictionary())
                .collect(),
            context: Context {
                pages,
                scratch: Default::default(),
                wanted_values: Default::default(),
            },
            state: if options.explain { State::Explain } else { State::Start },
            span: None,
            rows_left: 0,
            has_sent_rows: false,
            total_rows: selector.total_rows(),
            explanation: Explanation::default(),
            file,
            fields,
            selector,
            batcher,
        })
    }

    /// The output schema.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    pub fn dictionary_count(&self) -> usize {
        self.dictionaries.len()
    }

    /// Unknown under a filter.
    pub fn total_rows(&self) -> Option<u64> {
        self.total_rows
    }

    /// The size of the output columns in one row group.
    pub fn stored_bytes(&self, row_group: usize) -> u64 {
        let has_chunks =
            self.file.footer.row_groups.get(row_group).is_some_and(|group| group.rows > 0);
        let columns = self.batcher.columns.iter().filter(|_| has_chunks);
        let chunks =
            columns.filter_map(|column| self.file.footer.chunk(row_group, column.index).ok());
        chunks.fold(0, |sum, chunk| sum.saturating_add(chunk.compressed_size))
    }

    /// Complete once a scan with [`ScanOptions::explain`] is done.
    pub fn explanation(&self) -> &Explanation {
        &self.explanation
    }

    /// A failure ends the scan.
    pub fn step(&mut self) -> Result<Step<'_>, Failure> {
        let event = match self.advance() {
            Ok(event) => Ok(event),
            Err(Halt::Need) => Ok(Event::Need),
            Err(Halt::Failed(failure)) => {
                self.state = State::Done;
                Err(failure)
            }
        };
        let row_group = self.row_group();
        let step = event.and_then(|event| self.describe(event));
        step.map_err(|failure| Failure { row_group: failure.row_group.or(row_group), ..failure })
    }

    /// The bytes that later needs will be for, and that no earlier call has given.
    pub fn take_hints(&mut self) -> Vec<(Lane, Range<u64>)> {
        self.selector.hints.take()
    }

    /// Who the last step's need is for.
    pub fn lane(&mut self) -> Lane {
        self.needing().0
    }

    /// Room for `length` bytes of the file from the last need's start, which the caller must fill.
    pub fn supply(&mut self, length: usize) -> Result<&mut [u8]> {
        self.needing().1.supply(length)
    }

    fn row_group(&self) -> Option<usize> {
        self.span.as_ref().map(|span| span.candidate.row_group)
    }

    fn needing(&mut self) -> (Lane, &mut Window) {
        let (State::Fill, Some(epoch)) = (self.state, self.row_group()) else {
            return self.selector.needing();
        };
        let column = self.batcher.current();
        (
            Lane { stage: Stage::Decode, epoch, column: Some(column.index) },
            &mut column.reader.chunk.pages.window,
        )
    }

    fn advance(&mut self) -> Result<Event, Halt> {
        loop {
            match self.state {
                State::Explain => {
                    self.selector.explain(&mut self.explanation, &mut self.context)?;
                    self.state = State::Done;
                }
                State::Start => {
                    self.state = State::Select;
                    return Ok(Event::Schema);
                }
                State::Select => self.select()?,
                State::Fill => self.fill()?,
                State::Send { id, rows } => return Ok(self.send(id, rows)?),
                State::Sent => {
                    self.batcher.columns.iter_mut().for_each(|column| column.drop_batch());
                    self.state = State::Select;
                }
                State::Done => return Ok(Event::Done),
            }
        }
    }

    fn select(&mut self) -> Result<(), Halt> {
        if self.rows_left == 0 {
            let previous = self.row_group();
            self.span = self.selector.next(&mut self.context)?;
            let Some(span) = &self.span else {
                if self.has_sent_rows {
                    self.batcher.columns.iter_mut().for_each(|column| column.release_merged());
                }
                self.state = State::Send { id: 0, rows: None };
                return Ok(());
            };
            if previous != Some(span.candidate.row_group) {
                self.batcher.start_row_group(&self.file, &span.candidate)?;
            }
            self.rows_left = span.selection.count();
        }
        self.batcher.start_batch(self.rows_left);
        self.state = State::Fill;
        Ok(())
    }

    fn fill(&mut self) -> Result<(), Halt> {
        let Some(span) = &self.span else { return Ok(()) };
        let rows = self.batcher.fill(&span.selection, &mut self.context).map_err(|stop| {
            let column = self.batcher.current();
            Halt::of_reader(stop, &column.reader, column.index, span.candidate.row_group)
        })?;
        for column in &mut self.batcher.columns {
            column
                .close_batch(rows, &self.file.limits)
                .map_err(|error| Failure::in_column(error, column.index))?;
        }
        self.rows_left -= rows;
        self.has_sent_rows = true;
        self.state = State::Send { id: 0, rows: Some(rows) };
        Ok(())
    }

    fn send(&mut self, first_id: usize, rows: Option<usize>) -> Result<Event, Failure> {
        for id in first_id..self.dictionaries.len() {
            let column = &mut self.batcher.columns[self.dictionaries[id]];
            if column.close_dictionary().map_err(|error| Failure::in_column(error, column.index))? {
                self.state = State::Send { id: id + 1, rows };
                return Ok(Event::Dictionary(id));
            }
        }
        self.state = if rows.is_some() { State::Sent } else { State::Done };
        Ok(rows.map_or(Event::Done, Event::Batch))
    }

    fn describe(&mut self, event: Event) -> Result<Step<'_>, Failure> {
        let mut body = Body::default();
        Ok(match event {
            Event::Need => Step::Need(self.needing().1.need()),
            Event::Schema => {
                Step::Schema(Message::schema(&self.fields, &self.file.schema.metadata))
            }
            Event::Dictionary(id) => {
                body.buffers.push(&[]);
                let len =
                    self.batcher.columns[self.dictionaries[id]].push_dictionary(&mut body.buffers);
                body.nodes.push([len as u64, 0]);
                Step::Dictionary {
                    id,
                    message: Message::batch(Some(id), len, body, &self.file.limits)?,
                }
            }
            Event::Batch(rows) => {
                push_fields(&self.fields, &self.batcher.columns, (0, rows), &mut body)?;
                Step::Batch { rows, message: Message::batch(None, rows, body, &self.file.limits)? }
            }
            Event::Done => Step::Done,
        })
    }
}
