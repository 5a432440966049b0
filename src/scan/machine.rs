use super::Failure;
use super::assemble::push_fields;
use super::batcher::Batcher;
use crate::column::{Context, DictionaryMode, Selection};
use crate::error::Result;
use crate::ipc::{Body, Message};
use crate::page::{Need, PageContext, Stop};
use crate::plan::{File, Projection};
use crate::schema::Field;
use alloc::rc::Rc;
use alloc::vec::Vec;

#[derive(Clone)]
pub struct ScanOptions {
    pub projection: Projection,
    pub batch_size: usize,
    /// With a seed for their hashes, each column's dictionaries are merged into one, which comes
    /// after the last batch.
    pub merge_seed: Option<u64>,
    pub verify_checksums: bool,
}

impl Default for ScanOptions {
    fn default() -> Self {
        Self {
            projection: Projection::default(),
            batch_size: 65_536,
            merge_seed: None,
            verify_checksums: true,
        }
    }
}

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
    batcher: Batcher,
    /// The column of each dictionary id.
    dictionaries: Vec<usize>,
    context: Context,
    state: State,
    row_group: Option<usize>,
    selection: Selection,
    /// Of the selection, and of the whole scan.
    rows_left: usize,
    rows_sent: u64,
    total_rows: u64,
}

impl Scan {
    pub fn new(file: Rc<File>, options: &ScanOptions) -> Result<Self> {
        let fields = options.projection.apply(&file)?;
        let mode = options
            .merge_seed
            .map_or(DictionaryMode::Replace, |seed| DictionaryMode::Merge { seed });
        let batcher = Batcher::new(&file, &fields, options.batch_size, mode);
        let columns = &batcher.columns;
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
            state: State::Start,
            row_group: None,
            selection: Selection::default(),
            rows_left: 0,
            rows_sent: 0,
            total_rows: file.rows(),
            file,
            fields,
            batcher,
        })
    }

    pub fn total_rows(&self) -> Option<u64> {
        Some(self.total_rows)
    }

    pub fn fraction_done(&self) -> f64 {
        self.rows_sent as f64 / self.total_rows.max(1) as f64
    }

    /// A failure ends the scan.
    pub fn step(&mut self) -> Result<Step<'_>, Failure> {
        let event = self.advance().inspect_err(|_| self.state = State::Done);
        let row_group = self.row_group;
        event
            .and_then(|event| self.describe(event))
            .map_err(|failure| Failure { row_group, ..failure })
    }

    /// Room for `length` bytes of the file from the last need's start, which the caller must fill.
    pub fn supply(&mut self, length: usize) -> Result<&mut [u8]> {
        self.batcher.current().reader.pages.window.supply(length)
    }

    fn advance(&mut self) -> Result<Event, Failure> {
        loop {
            let event = match self.state {
                State::Start => {
                    self.state = State::Select;
                    Some(Event::Schema)
                }
                State::Select => self.select()?,
                State::Fill => self.fill()?,
                State::Send { id, rows } => self.send(id, rows)?,
                State::Sent => {
                    self.batcher.columns.iter_mut().for_each(|column| column.drop_batch());
                    self.state = State::Select;
                    None
                }
                State::Done => Some(Event::Done),
            };
            if let Some(event) = event {
                return Ok(event);
            }
        }
    }

    fn select(&mut self) -> Result<Option<Event>, Failure> {
        if self.rows_left == 0 {
            let groups = &self.file.footer.row_groups;
            let first = self.row_group.map_or(0, |index| index + 1);
            self.row_group = (first..groups.len()).find(|&index| groups[index].rows > 0);
            let Some(index) = self.row_group else {
                self.finish();
                return Ok(None);
            };
            self.batcher.start_row_group(&self.file, index)?;
            self.selection = Selection::all(0..groups[index].rows);
            self.rows_left = self.selection.count();
        }
        self.batcher.start_batch(self.rows_left);
        self.state = State::Fill;
        Ok(None)
    }

    fn finish(&mut self) {
        if self.rows_sent > 0 {
            self.batcher.columns.iter_mut().for_each(|column| column.release_merged());
        }
        self.state = State::Send { id: 0, rows: None };
    }

    fn fill(&mut self) -> Result<Option<Event>, Failure> {
        let rows = match self.batcher.fill(&self.selection, &mut self.context) {
            Ok(rows) => rows,
            Err(Stop::Need) => return Ok(Some(Event::Need)),
            Err(Stop::Failed(error)) => {
                let column = self.batcher.current();
                let offset = Some(column.reader.pages.header_position());
                return Err(Failure { offset, ..Failure::in_column(error, column.index) });
            }
        };
        for column in &mut self.batcher.columns {
            column
                .close_batch(rows, &self.file.limits)
                .map_err(|error| Failure::in_column(error, column.index))?;
        }
        self.rows_left -= rows;
        self.rows_sent += rows as u64;
        self.state = State::Send { id: 0, rows: Some(rows) };
        Ok(None)
    }

    fn send(&mut self, first_id: usize, rows: Option<usize>) -> Result<Option<Event>, Failure> {
        for id in first_id..self.dictionaries.len() {
            let column = &mut self.batcher.columns[self.dictionaries[id]];
            if column.close_dictionary().map_err(|error| Failure::in_column(error, column.index))? {
                self.state = State::Send { id: id + 1, rows };
                return Ok(Some(Event::Dictionary(id)));
            }
        }
        self.state = if rows.is_some() { State::Sent } else { State::Done };
        Ok(rows.map(Event::Batch))
    }

    fn describe(&mut self, event: Event) -> Result<Step<'_>, Failure> {
        let mut body = Body::default();
        Ok(match event {
            Event::Need => Step::Need(self.batcher.current().reader.pages.window.need()),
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
