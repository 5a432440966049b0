//! A pointer-sized error that never allocates. The scan adds the place, and `wasm` makes the text.

/// The codes that the decoder can raise. They are spelt as in the public API by [`Code::name`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Corrupt,
    Checksum,
    Unsupported,
    Encrypted,
    Limit,
    OutOfRange,
    InvalidOption,
}

impl Code {
    pub fn name(self) -> &'static str {
        match self {
            Self::Corrupt => "CORRUPT",
            Self::Checksum => "CHECKSUM",
            Self::Unsupported => "UNSUPPORTED",
            Self::Encrypted => "ENCRYPTED",
            Self::Limit => "LIMIT",
            Self::OutOfRange => "OUT_OF_RANGE",
            Self::InvalidOption => "INVALID_OPTION",
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Fault {
    pub code: Code,
    /// The cause and, unless the code is `Corrupt`, the remedy.
    pub message: &'static str,
}

pub type Error = &'static Fault;
pub type Result<T, E = Error> = core::result::Result<T, E>;

macro_rules! fault {
    ($code:ident, $message:expr) => {
        &$crate::error::Fault { code: $crate::error::Code::$code, message: $message }
    };
}

macro_rules! corrupt {
    ($message:literal) => {
        $crate::error::fault!(Corrupt, $message)
    };
}

/// Returns a `Corrupt` error unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $message:literal) => {
        if !$condition {
            return Err($crate::error::corrupt!($message).into());
        }
    };
}

pub(crate) use {corrupt, ensure, fault};

pub const OUT_OF_MEMORY: Error = fault!(
    Limit,
    "The decoder ran out of memory. Select fewer columns, or use batches() with a smaller batchSize."
);
