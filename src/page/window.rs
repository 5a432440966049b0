//! The decoder does no I/O. When it lacks bytes it stops with a [`Need`], and the caller supplies
//! them to its [`Window`].

use crate::buffer::Buffer;
use crate::error::{Error, Result};
use crate::format::Codec;
use alloc::vec::Vec;

/// Asks for the file's bytes from `start`: at least up to `end`, and at most up to `limit`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Need {
    pub start: u64,
    pub end: u64,
    pub limit: u64,
    /// If set, it asks for this external codec, and for no bytes.
    pub codec: Option<Codec>,
    /// If set, it asks for the plaintext of the first of [`Window::modules`], which lies at `start`.
    pub is_module: bool,
}

/// A piece of an encrypted file, and the identity that its tag vouches for.
#[derive(Clone, Copy, Default)]
#[cfg_attr(not(feature = "decryption"), allow(dead_code, reason = "only the cipher reads it all"))]
pub struct Module {
    pub position: u64,
    pub size: usize,
    /// The specification's module type.
    pub kind: u8,
    pub row_group: usize,
    pub column: usize,
    /// Among the chunk's data pages.
    pub page: usize,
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
    /// The module that is needed, and then hints. They all lie in the window.
    pub modules: Vec<Module>,
    pub plaintext: Buffer,
    /// The position of the module whose plaintext was last supplied.
    pub decrypted: Option<u64>,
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
        let start = position + kept as u64;
        self.need = Need { start, end, limit: limit.max(end), ..Need::default() };
        Err(Stop::Need)
    }

    pub fn require_codec(&mut self, codec: Codec) -> Stop {
        self.need = Need { codec: Some(codec), ..Need::default() };
        Stop::Need
    }

    pub fn require_module(&mut self, module: Module) -> Stop {
        self.need = Need { start: module.position, is_module: true, ..Need::default() };
        self.modules.clear();
        self.modules.push(module);
        Stop::Need
    }

    /// Adds bytes of the window that are not encrypted to the plaintext.
    pub fn keep_as_plaintext(&mut self, position: u64, length: usize) -> Result<()> {
        self.plaintext.extend(&self.bytes[(position - self.start) as usize..][..length])
    }

    pub fn need(&self) -> Need {
        self.need
    }

    /// Room for the bytes from the need's start on, or for its plaintext. The caller must fill it.
    pub fn supply(&mut self, length: usize) -> Result<&mut [u8]> {
        if cfg!(feature = "decryption") && self.need.is_module {
            self.decrypted = Some(self.need.start);
            return self.plaintext.grow(length);
        }
        self.bytes.grow(length)
    }
}
