//! A pointer-sized error that never allocates. The scan adds the place, and `wasm` makes the text.

use core::sync::atomic::{AtomicU64, Ordering::Relaxed};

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
    /// The cause and, unless the code is `Corrupt`, the remedy. That of a `Limit` has `{}` twice:
    /// for the size found, and then for the limit.
    pub message: &'static str,
}

/// The sizes of the latest `Limit` error. Like `errno` they lie outside the error, so that a
/// `Result<()>` stays one register wide. `Failure` copies them before another error can arise.
static SIZES: [AtomicU64; 2] = [const { AtomicU64::new(0) }; 2];

impl Fault {
    /// This `Limit` error, with the numbers for its message.
    #[cold]
    #[inline(never)]
    pub fn with_sizes(&'static self, found: u64, limit: u64) -> Error {
        SIZES[0].store(found, Relaxed);
        SIZES[1].store(limit, Relaxed);
        self
    }
}

/// What [`Fault::with_sizes`] was last given.
pub fn latest_sizes() -> [u64; 2] {
    [SIZES[0].load(Relaxed), SIZES[1].load(Relaxed)]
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

/// A `Limit` error, from the size found, the limit, and a message with `{}` for each.
macro_rules! over_limit {
    ($found:expr, $limit:expr, $message:literal) => {
        $crate::error::Fault::with_sizes(
            $crate::error::fault!(Limit, $message),
            $found as u64,
            $limit as u64,
        )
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

pub(crate) use {corrupt, ensure, fault, over_limit};

/// Its sizes are those of the module's memory, which `wasm` fills in.
pub const OUT_OF_MEMORY: Error = fault!(
    Limit,
    "The decoder could not get more memory. It has {} bytes, and the limit is {} or what the device allows. Select fewer columns, or use batches() with a smaller batchSize."
);
