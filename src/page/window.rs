//! The decoder does no I/O. When it lacks bytes it stops with a [`Need`], and the caller supplies
//! them to its [`Window`].

use crate::buffer::Buffer;
use crate::error::{Error, Result};
use crate::format::Codec;

/// Asks for the file's bytes from `start`: at least up to `end`, and at most up to `limit`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Need {
    pub start: u64,
    pub end: u64,
    pub limit: u64,
    /// If set, it asks for this external codec, and for no bytes.
    pub codec: Option<Codec>,
}

/// Why work stopped short. Whatever stops for a need can be called again once that is met.
#[derive(Debug)]
pub enum Stop {
    Need,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The part of the file that one reader has in memory.
#[derive(Default)]
pub struct Window {
    start: u64,
    bytes: Buffer,
    need: Need,
}

impl Window {
    /// What the window has from `position` on.
    pub fn from(&self, position: u64) -> &[u8] {
        let skipped =
            position.checked_sub(self.start).and_then(|skipped| usize::try_from(skipped).ok());
        skipped.and_then(|skipped| self.bytes.get(skipped..)).unwrap_or_default()
    }

    /// Succeeds if `length` bytes at `position` are here. If not, it drops the bytes before
    /// `position` and records a need for the missing ones, which may be answered up to `limit`.
    pub fn require(&mut self, position: u64, length: usize, limit: u64) -> Result<(), Stop> {
        let kept = self.from(position).len();
        if kept >= length {
            return Ok(());
        }
        let dropped = self.bytes.len() - kept;
        self.bytes.copy_within(dropped.., 0);
        self.bytes.set_len(kept);
        self.start = position;
        let end = position + length as u64;
        self.need = Need { start: position + kept as u64, end, limit: limit.max(end), codec: None };
        Err(Stop::Need)
    }

    pub fn require_codec(&mut self, codec: Codec) -> Stop {
        self.need = Need { codec: Some(codec), ..Need::default() };
        Stop::Need
    }

    pub fn need(&self) -> Need {
        self.need
    }

    /// Room for the bytes from the need's start on, which the caller must fill.
    pub fn supply(&mut self, length: usize) -> Result<&mut [u8]> {
        self.bytes.grow(length)
    }
}
