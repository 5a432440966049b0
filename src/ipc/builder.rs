//! Writes a flatbuffer front to back: a parent first, with links that its children fill in.

use alloc::vec::Vec;

#[derive(Clone, Copy)]
pub enum Slot {
    Absent,
    /// Also a flag, a byte or a short: little-endian makes those its first bytes.
    Int(i32),
    Long(u64),
    Link,
}

/// The position of an offset that is yet to point at something.
#[derive(Clone, Copy, Default)]
pub struct Link(usize);

pub struct Builder {
    bytes: Vec<u8>,
}

/// A continuation marker and the length come first.
const PREFIX: usize = 8;
const MOST_SLOTS: usize = 8;

impl Builder {
    /// Also returns the link to the root table.
    pub fn new() -> (Self, Link) {
        let mut builder = Self { bytes: Vec::with_capacity(256) };
        builder.bytes.extend([0xff; 4]);
        builder.bytes.extend([0; 8]);
        (builder, Link(PREFIX))
    }

    /// Pads until `extra` more bytes would end on a multiple of `alignment`.
    fn align(&mut self, alignment: usize, extra: usize) {
        self.bytes.resize((self.bytes.len() + extra).next_multiple_of(alignment) - extra, 0);
    }

    fn set(&mut self, position: usize, value: usize) {
        self.bytes[position..][..4].copy_from_slice(&(value as u32).to_le_bytes());
    }

    /// Makes `from` point here, and writes the word that everything linked starts with.
    fn begin(&mut self, from: Link, word: usize) {
        self.set(from.0, self.bytes.len() - from.0);
        self.bytes.extend((word as u32).to_le_bytes());
    }

    /// Returns a link for each slot, of use where the slot is one.
    pub fn table(&mut self, from: Link, slots: &[Slot]) -> [Link; MOST_SLOTS] {
        self.align(2, 0);
        let vtable = self.bytes.len();
        let vtable_size = 4 + 2 * slots.len();
        self.bytes.resize(vtable + vtable_size, 0);
        self.align(4, 0);
        let table = self.bytes.len();
        self.begin(from, table - vtable);

        let mut links = [Link::default(); MOST_SLOTS];
        let mut entries = [0u16; 2 + MOST_SLOTS];
        for (index, slot) in slots.iter().enumerate() {
            let (value, size) = match *slot {
                Slot::Absent => continue,
                Slot::Int(value) => (value as u64, 4),
                Slot::Long(value) => (value, 8),
                Slot::Link => (0, 4),
            };
            self.align(size, 0);
            links[index] = Link(self.bytes.len());
            entries[2 + index] = (self.bytes.len() - table) as u16;
            self.bytes.extend(&value.to_le_bytes()[..size]);
        }
        (entries[0], entries[1]) = (vtable_size as u16, (self.bytes.len() - table) as u16);
        self.bytes[vtable..][..vtable_size]
            .copy_from_slice(&bytemuck::cast_slice(&entries)[..vtable_size]);
        links
    }

    pub fn string(&mut self, from: Link, text: &str) {
        self.align(4, 0);
        self.begin(from, text.len());
        self.bytes.extend(text.as_bytes());
        self.bytes.push(0);
    }

    /// A vector of `count` tables, and the links to them.
    pub fn tables(&mut self, from: Link, count: usize) -> impl Iterator<Item = Link> + use<> {
        self.align(4, 0);
        self.begin(from, count);
        let first = self.bytes.len();
        self.bytes.resize(first + 4 * count, 0);
        (0..count).map(move |index| Link(first + 4 * index))
    }

    /// A vector of structs of two longs.
    pub fn pairs(&mut self, from: Link, pairs: &[[u64; 2]]) {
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
