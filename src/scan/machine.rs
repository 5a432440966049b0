use super::assemble::push_fields;
use super::batcher::Batcher;
use super::failure::Halt;
use super::planner::Planner;
use super::selector::Span;
use super::{Consumer, Explanation, Failure, ScanOptions, Stage};
use crate::column::{Context, DictionaryMode, FALSE_OFFSET_INDEX};
use crate::error::Result;
use crate::filter::Filter;
use crate::ipc::{Body, Message};
use crate::page::{Need, PageContext, Window};
use crate::plan::{ByteRange, File, Query, Slice};
use crate::schema::Field;
use alloc::rc::Rc;
use alloc::vec::Vec;

pub enum Step<'a> {
    /// Answer it through [`Scan::supply`].
    Need(Need),
    /// It has done some work, and can be given a break before it goes on.
    Pause,
    /// An offset index has proved false, so it starts again without. Its earlier hints are void.
    Restart,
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
    Pause,
    Restart,
    Schema,
    Dictionary(usize),
    Batch(usize),
    Done,
}

pub struct Scan {
    file: Rc<File>,
    fields: Vec<Field>,
    /// Kept for a restart, of which there is at most one.
    options: Option<ScanOptions>,
    planner: Planner,
    batcher: Batcher,
    /// The column of each dictionary id.
    dictionaries: Vec<usize>,
    context: Context,
    state: State,
    /// The span that batches are being cut from, and its wanted rows that none has had yet.
    span: Option<Span>,
    rows_left: usize,
    has_sent_rows: bool,
    /// Whether the batcher has the last need, and not the planner.
    is_decoding: bool,
}

impl Scan {
    pub fn new(file: Rc<File>, options: ScanOptions) -> Result<Self> {
        let fields = options.projection.apply(&file)?;
        let keeps_unused = options.filter.is_none() && options.slice == Slice::ALL;
        let mode = options
            .merge_seed
            .map_or(DictionaryMode::Replace, |seed| DictionaryMode::Merge { seed, keeps_unused });
        let batcher = Batcher::new(&file, &fields, options.batch_size, mode);
        let columns = &batcher.columns;
        let decode = |bytes: &Vec<u8>| Filter::decode(bytes, &file.schema);
        let filter = options.filter.as_ref().map_or(Ok(Filter::none()), decode)?;
        let outputs = columns.iter().map(|column| column.index).collect();
        let planner = Planner::new(Query::new(file.clone(), filter, outputs), &options);
        let mut pages = PageContext {
            limits: file.limits,
            writer: file.footer.writer,
            verify_checksums: options.verify_checksums,
            decompressor: Default::default(),
        };
        pages.decompressor.external = options.codecs.clone();
        Ok(Self {
            dictionaries: (0..columns.len())
                .filter(|&column| columns[column].is_dictionary())
                .collect(),
            context: Context {
                pages,
                scratch: Default::default(),
                wanted_values: Default::default(),
            },
            state: if options.explain { State::Select } else { State::Start },
            span: None,
            rows_left: 0,
            has_sent_rows: false,
            is_decoding: false,
            options: Some(options),
            file,
            fields,
            planner,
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
        self.planner.total_rows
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
    pub fn explanation(&self) -> Option<&Explanation> {
        self.planner.explanation.as_ref()
    }

    /// A failure ends the scan.
    pub fn step(&mut self) -> Result<Step<'_>, Failure> {
        let event = match self.advance() {
            Ok(event) => Ok(event),
            Err(Halt::Need) => Ok(Event::Need),
            Err(Halt::Pause) => Ok(Event::Pause),
            Err(Halt::Failed(failure)) => self.recover(failure),
        };
        let row_group = self.row_group();
        let step = event.and_then(|event| self.describe(event));
        step.map_err(|failure| Failure { row_group: failure.row_group.or(row_group), ..failure })
    }

    #[cold]
    fn recover(&mut self, failure: Failure) -> Result<Event, Failure> {
        self.state = State::Done;
        let can_restart = failure.error == FALSE_OFFSET_INDEX && !self.has_sent_rows;
        let options = self.options.take().filter(|_| can_restart).ok_or(failure)?;
        let scan = Self::new(self.file.clone(), options)?;
        *self = Self { state: State::Select, options: None, ..scan };
        Ok(Event::Restart)
    }

    /// Runs one stage a little further than the output needs, to give its hints sooner. The step is
    /// a need, a pause, or done if the stage has nothing to do for now. A failure waits its turn.
    pub fn run_ahead(&mut self, stage: Stage) -> Step<'_> {
        self.is_decoding = false;
        match self.planner.run(stage, &mut self.context) {
            Ok(true) => Step::Pause,
            Ok(false) => Step::Done,
            Err(_) => Step::Need(self.needing().1.need()),
        }
    }

    /// The memory that the rows found ahead of the output take.
    pub fn span_bytes(&self) -> usize {
        self.planner.span_bytes()
    }

    /// The bytes that later needs will be for, and that no earlier call has given.
    pub fn take_hints(&mut self) -> Vec<(Consumer, ByteRange)> {
        self.planner.hints.take()
    }

    /// The codecs of the chunks that have had hints, as one bit for each id.
    pub fn hinted_codecs(&self) -> u32 {
        self.planner.hints.codecs
    }

    /// Who has the last need.
    pub fn consumer(&mut self) -> Consumer {
        self.needing().0
    }

    /// Room for `length` bytes of the file from the last need's start, which the caller must fill.
    pub fn supply(&mut self, length: usize) -> Result<&mut [u8]> {
        self.needing().1.supply(length)
    }

    fn row_group(&self) -> Option<usize> {
        self.span.as_ref().map(|span| span.row_group.index)
    }

    fn needing(&mut self) -> (Consumer, &mut Window) {
        let Some(sequence) = self.row_group().filter(|_| self.is_decoding) else {
            return self.planner.needing();
        };
        let column = self.batcher.current();
        let consumer = Consumer { stage: Stage::Decode, sequence, column: column.index };
        (consumer, &mut column.reader.chunk.pages.window)
    }

    fn advance(&mut self) -> Result<Event, Halt> {
        loop {
            match self.state {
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
            self.is_decoding = false;
            self.span = self.planner.next_span(&mut self.context)?;
            let Some(span) = &self.span else {
                if self.has_sent_rows {
                    self.batcher.columns.iter_mut().for_each(|column| column.release_merged());
                }
                self.state = State::Send { id: 0, rows: None };
                return Ok(());
            };
            if previous != Some(span.row_group.index) {
                self.batcher.start_row_group(&self.file, &span.row_group)?;
            }
            self.rows_left = span.selection.count();
        }
        self.batcher.start_batch(self.rows_left);
        self.state = State::Fill;
        Ok(())
    }

    fn fill(&mut self) -> Result<(), Halt> {
        let Some(span) = &mut self.span else { return Ok(()) };
        self.is_decoding = true;
        let rows = self.batcher.fill(span, &mut self.context).map_err(|stop| {
            let column = self.batcher.current();
            Halt::of_reader(stop, &column.reader, column.index, span.row_group.index)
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
            Event::Pause => Step::Pause,
            Event::Restart => Step::Restart,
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
