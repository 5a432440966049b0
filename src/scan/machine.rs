use super::failure::Halt;
use super::producer::{Producer, Production};
use super::{Consumer, Explanation, Failure, ScanOptions, Stage, assemble};
use crate::column::{Column, Context, FALSE_OFFSET_INDEX};
use crate::error::Result;
use crate::geometry;
use crate::ipc::{Body, Message};
use crate::page::{Need, PageContext, Window};
use crate::plan::{ByteRange, File};
use crate::schema::Field;
use alloc::rc::Rc;
use alloc::vec::Vec;

pub enum Step<'a> {
    /// Answer it through [`Scan::supply`].
    Need(Need),
    /// It has done some work, and can be given a break before it goes on.
    Pause,
    /// It starts a pass over the file, so its earlier hints are void.
    Pass,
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
    Produce,
    /// Sends the new dictionaries from this column on, and then the batch of these rows, if any.
    Send {
        column: usize,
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
    Pass,
    Schema,
    Dictionary { column: usize, id: usize },
    Batch(usize),
    Done,
}

pub struct Scan {
    file: Rc<File>,
    options: Rc<ScanOptions>,
    /// The projected fields, and then that of the row numbers.
    fields: Vec<Field>,
    producer: Producer,
    context: Context,
    state: State,
    /// It can start again once, and only while no row has left.
    can_restart: bool,
}

impl Scan {
    pub fn new(file: Rc<File>, options: ScanOptions) -> Result<Self> {
        let mut fields = options.projection.apply(&file)?;
        if options.projection.has_geoarrow() {
            geometry::check_built()?;
            geometry::nest_fields(&mut fields);
        }
        fields.extend(options.projection.row_number_field(&fields)?);
        let mut pages = PageContext {
            limits: file.limits,
            writer: file.footer.writer,
            verify_checksums: options.verify_checksums,
            decompressor: Default::default(),
        };
        pages.decompressor.external = options.codecs.clone();
        let options = Rc::new(options);
        Ok(Self {
            producer: Producer::new(&file, &options),
            context: Context {
                pages,
                scratch: Default::default(),
                wanted_values: Default::default(),
            },
            state: if options.explain { State::Produce } else { State::Start },
            can_restart: true,
            file,
            options,
            fields,
        })
    }

    /// The output schema.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    pub fn dictionary_count(&self) -> usize {
        Field::leaves(&self.fields).iter().filter(|leaf| leaf.1).count()
    }

    /// Unknown under a filter.
    pub fn total_rows(&self) -> Option<u64> {
        let rows = |index: usize| self.file.footer.row_groups[index].rows as u64;
        let count = match &self.options.take {
            Some(take) => take.len() as u64,
            None => self.options.row_groups_of(&self.file).into_iter().map(rows).sum(),
        };
        self.options.filter.is_none().then(|| self.options.slice.len_of(count))
    }

    /// The size of the output columns in the chosen row groups.
    pub fn stored_bytes(&self) -> u64 {
        let (footer, leaves) = (&self.file.footer, Field::leaves(self.projected()));
        let mut bytes = 0u64;
        for row_group in self.options.row_groups_of(&self.file) {
            for &(column, _) in leaves.iter().filter(|_| footer.row_groups[row_group].rows > 0) {
                let size = footer.chunk(row_group, column).map_or(0, |it| it.compressed_size);
                bytes = bytes.saturating_add(size);
            }
        }
        bytes
    }

    /// Complete once a scan with [`ScanOptions::explain`] is done.
    pub fn explanation(&self) -> &Explanation {
        &self.producer.explanation
    }

    /// A failure ends the scan.
    pub fn step(&mut self) -> Result<Step<'_>, Failure> {
        let event = match self.advance() {
            Ok(event) => Ok(event),
            Err(Halt::Need) => Ok(Event::Need),
            Err(Halt::Pause) => Ok(Event::Pause),
            Err(Halt::Failed(failure)) => self.recover(failure),
        };
        let row_group = self.producer.pass.as_ref().and_then(|pass| pass.row_group());
        let step = event.and_then(|event| self.describe(event));
        step.map_err(|failure| failure.in_row_group(row_group))
    }

    /// After an offset index has proved false, the file uses none.
    #[cold]
    fn recover(&mut self, failure: Failure) -> Result<Event, Failure> {
        if failure.error != FALSE_OFFSET_INDEX || !core::mem::take(&mut self.can_restart) {
            self.state = State::Done;
            return Err(failure);
        }
        self.producer = Producer::new(&self.file, &self.options);
        Ok(Event::Pause)
    }

    /// Runs one stage a little further than the output needs, to give its hints sooner. The step is
    /// a need, a pause, or done if the stage has nothing to do for now. A failure waits its turn.
    pub fn run_ahead(&mut self, stage: Stage) -> Step<'_> {
        let Some(pass) = &mut self.producer.pass else { return Step::Done };
        match pass.run_ahead(stage, &mut self.context) {
            Ok(true) => Step::Pause,
            Ok(false) => Step::Done,
            Err(_) => Step::Need(pass.needing().1.need()),
        }
    }

    /// The memory that the rows found ahead of the output take.
    pub fn span_bytes(&self) -> usize {
        self.producer.pass.as_ref().map_or(0, |pass| pass.planner.span_bytes())
    }

    /// The bytes that later needs will be for, and that no earlier call has given.
    pub fn take_hints(&mut self) -> Vec<(Consumer, ByteRange)> {
        self.producer.pass.as_mut().map(|pass| pass.planner.hints.take()).unwrap_or_default()
    }

    /// The codecs of the chunks that have had hints in this pass, as one bit for each id.
    pub fn hinted_codecs(&self) -> u32 {
        self.producer.pass.as_ref().map_or(0, |pass| pass.planner.hints.codecs)
    }

    /// Who has the last need.
    pub fn consumer(&mut self) -> Consumer {
        self.producer.pass.as_mut().map(|pass| pass.needing().0).unwrap_or_default()
    }

    /// Room for `length` bytes of the file from the last need's start, which the caller must fill.
    pub fn supply(&mut self, length: usize) -> Result<&mut [u8]> {
        self.window().map_or(Ok(&mut []), |window| window.supply(length))
    }

    /// That of the last need.
    pub fn window(&mut self) -> Option<&mut Window> {
        self.producer.pass.as_mut().map(|pass| pass.needing().1)
    }

    /// That of the current pass.
    #[cfg(feature = "decryption")]
    pub fn query(&self) -> Option<&crate::plan::Query> {
        self.producer.pass.as_ref().map(|pass| &pass.planner.query)
    }

    fn projected(&self) -> &[Field] {
        &self.fields
            [..self.fields.len() - usize::from(self.options.projection.row_number.is_some())]
    }

    fn columns(&mut self) -> &mut [Column] {
        self.producer.pass.as_mut().map_or(&mut [], |pass| &mut pass.batcher.columns)
    }

    fn advance(&mut self) -> Result<Event, Halt> {
        loop {
            match self.state {
                State::Start => {
                    self.state = State::Produce;
                    return Ok(Event::Schema);
                }
                State::Produce => {
                    let rows = match self.producer.advance(&mut self.context)? {
                        Production::Pass => return Ok(Event::Pass),
                        Production::Batch(rows) => Some(rows),
                        Production::Done => None,
                    };
                    self.can_restart = false;
                    self.state = State::Send { column: 0, id: 0, rows };
                }
                State::Send { column, id, rows } => return Ok(self.send(column, id, rows)?),
                State::Sent => {
                    self.columns().iter_mut().for_each(|column| column.drop_batch());
                    self.state = State::Produce;
                }
                State::Done => return Ok(Event::Done),
            }
        }
    }

    fn send(&mut self, first: usize, mut id: usize, rows: Option<usize>) -> Result<Event, Failure> {
        let columns = self.columns().iter_mut().enumerate().skip(first);
        for (place, column) in columns.filter(|(_, column)| column.is_dictionary()) {
            if column.close_dictionary().map_err(|error| Failure::in_column(error, column.index))? {
                self.state = State::Send { column: place + 1, id: id + 1, rows };
                return Ok(Event::Dictionary { column: place, id });
            }
            id += 1;
        }
        self.state = if rows.is_some() { State::Sent } else { State::Done };
        Ok(rows.map_or(Event::Done, Event::Batch))
    }

    fn describe(&mut self, event: Event) -> Result<Step<'_>, Failure> {
        if let (Event::Need, Some(pass)) = (&event, &mut self.producer.pass) {
            return Ok(Step::Need(pass.needing().1.need()));
        }
        let columns = self.producer.pass.as_ref().map_or(&[][..], |pass| &pass.batcher.columns);
        let (mut body, limits) = (Body::default(), &self.file.limits);
        Ok(match event {
            Event::Need | Event::Pause => Step::Pause,
            Event::Pass => Step::Pass,
            Event::Schema => {
                Step::Schema(Message::schema(&self.fields, &self.file.schema.metadata))
            }
            Event::Dictionary { column, id } => {
                body.buffers.push(&[]);
                let len = columns[column].push_dictionary(&mut body.buffers);
                body.nodes.push([len as u64, 0]);
                Step::Dictionary { id, message: Message::batch(Some(id), len, body, limits)? }
            }
            Event::Batch(rows) => {
                assemble::push_fields(self.projected(), columns, (0, rows), &mut body)?;
                if self.options.projection.row_number.is_some() {
                    body.nodes.push([rows as u64, 0]);
                    body.buffers.extend([&[], &*self.producer.row_numbers]);
                }
                Step::Batch { rows, message: Message::batch(None, rows, body, limits)? }
            }
            Event::Done => Step::Done,
        })
    }
}
