use crate::column::ColumnReader;
use crate::error::{Error, latest_sizes};
use crate::page::Stop;
use alloc::boxed::Box;

/// An error, and where in the file it arose. It is boxed, or each `?` would take code to copy it.
#[derive(Clone, Debug)]
pub struct Failure(Box<Details>);

#[derive(Clone, Copy, Debug)]
pub struct Details {
    pub error: Error,
    /// For a `Limit` error, the size found and the limit.
    pub sizes: [u64; 2],
    /// Among the schema's leaves.
    pub column: Option<usize>,
    pub row_group: Option<usize>,
    pub offset: Option<u64>,
}

impl Failure {
    pub fn in_column(error: Error, column: usize) -> Self {
        let mut failure = Self::from(error);
        failure.0.column = Some(column);
        failure
    }

    /// Names the row group, unless one is named already.
    pub fn in_row_group(mut self, row_group: Option<usize>) -> Self {
        self.0.row_group = self.0.row_group.or(row_group);
        self
    }
}

impl core::ops::Deref for Failure {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl From<Error> for Failure {
    #[cold]
    #[inline(never)]
    fn from(error: Error) -> Self {
        let sizes = latest_sizes();
        Self(Box::new(Details { error, sizes, column: None, row_group: None, offset: None }))
    }
}

/// A [`Stop`] that knows its place.
pub enum Halt {
    Need,
    /// Some work has been done, and there is more.
    Pause,
    Failed(Failure),
}

impl Halt {
    pub fn of_reader(stop: Stop, reader: &ColumnReader, column: usize, row_group: usize) -> Self {
        let Stop::Failed(error) = stop else { return Self::Need };
        let mut failure = Failure::in_column(error, column).in_row_group(Some(row_group));
        failure.0.offset = Some(reader.chunk.pages.header_position());
        Self::Failed(failure)
    }
}

impl<T: Into<Failure>> From<T> for Halt {
    fn from(failure: T) -> Self {
        Self::Failed(failure.into())
    }
}
