use crate::error::Error;

/// An error, and where in the file it arose.
#[derive(Clone, Copy, Debug)]
pub struct Failure {
    pub error: Error,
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
    fn from(error: Error) -> Self {
        Self { error, column: None, row_group: None, offset: None }
    }
}
