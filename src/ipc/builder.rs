//! Writes the flatbuffer of an IPC message.
//!
//! The official builders write back to front, children first. This one writes front to back: a
//! table comes first, with its offsets left open, and each child fills in the offset to itself.
//!
//! ```text
//! let (mut builder, root) = Builder::new();
//! let [name, ..] = builder.table(root, &[Slot::Offset, Slot::Int(1)]);
//! builder.string(name, "fare");
//! ```
//!
//! <https://flatbuffers.dev/internals/>

use alloc::vec::Vec;

/// The value of one field of a table.
#[derive(Clone, Copy)]
pub enum Slot {
    Absent,
    /// Also serves for a bool, a byte or a short, which in little-endian are its first bytes.
    Int(i32),
    Long(u64),
    /// To a table, a string or a vector that is written later.
    Offset,
}

/// The position of an offset whose target is yet to be written.
#[derive(Clone, Copy, Default)]
pub struct PendingOffset(usize);

pub struct Builder {
    bytes: Vec<u8>,
}

/// A continuation marker and the length come first.
const PREFIX: usize = 8;
const MAX_SLOTS: usize = 8;

impl Builder {
    /// Also returns the offset to the root table.
    pub fn new() -> (Self, PendingOffset) {
        let mut builder = Self { bytes: Vec::with_capacity(256) };
        builder.bytes.extend([0xff; 4]);
        builder.bytes.extend([0; 8]);
        (builder, PendingOffset(PREFIX))
    }

    /// Pads until `extra` more bytes would end on a multiple of `alignment`.
    fn align(&mut self, alignment: usize, extra: usize) {
        self.bytes.resize((self.bytes.len() + extra).next_multiple_of(alignment) - extra, 0);
    }

    fn set(&mut self, position: usize, value: usize) {
        self.bytes[position..][..4].copy_from_slice(&(value as u32).to_le_bytes());
    }

    /// Points `from` at the end, and writes the first word of the target there: a table's distance
    /// to its vtable, or the length of a string or a vector.
    fn begin(&mut self, from: PendingOffset, word: usize) {
        self.set(from.0, self.bytes.len() - from.0);
        self.bytes.extend((word as u32).to_le_bytes());
    }

    /// Returns the position of each slot. Those of a [`Slot::Offset`] must then be filled in.
    pub fn table(&mut self, from: PendingOffset, slots: &[Slot]) -> [PendingOffset; MAX_SLOTS] {
        self.align(2, 0);
        let vtable = self.bytes.len();
        let vtable_size = 4 + 2 * slots.len();
        self.bytes.resize(vtable + vtable_size, 0);
        self.align(4, 0);
        let table = self.bytes.len();
        self.begin(from, table - vtable);

        let mut offsets = [PendingOffset::default(); MAX_SLOTS];
        let mut entries = [0u16; 2 + MAX_SLOTS];
        for (index, slot) in slots.iter().enumerate() {
            let (value, size) = match *slot {
                Slot::Absent => continue,
                Slot::Int(value) => (value as u64, 4),
                Slot::Long(value) => (value, 8),
                Slot::Offset => (0, 4),
            };
            self.align(size, 0);
            offsets[index] = PendingOffset(self.bytes.len());
            entries[2 + index] = (self.bytes.len() - table) as u16;
            self.bytes.extend(&value.to_le_bytes()[..size]);
        }
        (entries[0], entries[1]) = (vtable_size as u16, (self.bytes.len() - table) as u16);
        self.bytes[vtable..][..vtable_size]
            .copy_from_slice(&bytemuck::cast_slice(&entries)[..vtable_size]);
        offsets
    }

    pub fn string(&mut self, from: PendingOffset, text: &str) {
        self.align(4, 0);
        self.begin(from, text.len());
        self.bytes.extend(text.as_bytes());
        self.bytes.push(0);
    }

    /// A vector of `count` tables, and the offsets to them.
    pub fn tables(
        &mut self,
        from: PendingOffset,
        count: usize,
    ) -> impl Iterator<Item = PendingOffset> + use<> {
        self.align(4, 0);
        self.begin(from, count);
        let first = self.bytes.len();
        self.bytes.resize(first + 4 * count, 0);
        (0..count).map(move |index| PendingOffset(first + 4 * index))
    }

    /// A vector of structs of two longs.
    pub fn pairs(&mut self, from: PendingOffset, pairs: &[[u64; 2]]) {
        self.align(8, 4);
        self.begin(from, pairs.len());
        self.bytes.extend_from_slice(bytemuck::cast_slice(pairs));
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.align(8, 0);
        self.set(4, self.bytes.len() - PREFIX);
        self.bytes
    }
}
