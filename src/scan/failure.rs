use crate::column::ColumnReader;
use crate::error::{Error, latest_sizes};
use crate::page::Stop;

/// An error, and where in the file it arose.
#[derive(Clone, Copy, Debug)]
pub struct Failure {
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
        Self { column: Some(column), ..error.into() }
    }
}

impl From<Error> for Failure {
    #[cold]
    #[inline(never)]
    fn from(error: Error) -> Self {
        Self { error, sizes: latest_sizes(), column: None, row_group: None, offset: None }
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
        let offset = Some(reader.chunk.pages.header_position());
        Self::Failed(Failure {
            row_group: Some(row_group),
            offset,
            ..Failure::in_column(error, column)
        })
    }
}

impl<T: Into<Failure>> From<T> for Halt {
    fn from(failure: T) -> Self {
        Self::Failed(failure.into())
    }
}
