//! Reads an untrusted flatbuffer. Whatever lies out of bounds reads as absent.
//!
//! A table starts with the distance back to its *vtable*, which has a 16-bit *slot* for each field:
//! the field's distance from the start of the table, or 0 if it is absent. A field that is a table,
//! a string or a vector holds a 32-bit offset to it.
//!
//! <https://flatbuffers.dev/internals/>

#[derive(Clone, Copy)]
pub struct FlatbufferTable<'a> {
    bytes: &'a [u8],
    position: usize,
}

fn read<const LEN: usize>(bytes: &[u8], position: usize) -> Option<[u8; LEN]> {
    bytes.get(position..)?.first_chunk().copied()
}

fn follow_offset(bytes: &[u8], position: usize) -> Option<usize> {
    let target = position.checked_add(u32::from_le_bytes(read(bytes, position)?) as usize)?;
    (target < bytes.len()).then_some(target)
}

impl<'a> FlatbufferTable<'a> {
    pub fn root(bytes: &'a [u8]) -> Option<Self> {
        Some(Self { bytes, position: follow_offset(bytes, 0)? })
    }

    fn field_position(self, slot: usize) -> Option<usize> {
        let distance = i32::from_le_bytes(read(self.bytes, self.position)?);
        let vtable =
            self.bytes.get(usize::try_from(self.position as i64 - i64::from(distance)).ok()?..)?;
        let vtable = vtable.get(..u16::from_le_bytes(read(vtable, 0)?).into())?;
        let offset = u16::from_le_bytes(read(vtable, 4 + 2 * slot)?);
        (offset != 0).then_some(self.position + usize::from(offset))
    }

    /// Also the value of a flag, a union's tag or a small enumeration.
    pub fn byte(self, slot: usize) -> Option<u8> {
        self.bytes.get(self.field_position(slot)?).copied()
    }

    pub fn int(self, slot: usize) -> Option<i32> {
        read(self.bytes, self.field_position(slot)?).map(i32::from_le_bytes)
    }

    pub fn table(self, slot: usize) -> Option<Self> {
        Some(Self { position: follow_offset(self.bytes, self.field_position(slot)?)?, ..self })
    }

    /// Where a vector's items start, and how many there are.
    fn vector(self, slot: usize, item_size: usize) -> Option<(usize, usize)> {
        let position = self.table(slot)?.position;
        let count = u32::from_le_bytes(read(self.bytes, position)?) as usize;
        (count <= (self.bytes.len() - position - 4) / item_size).then_some((position + 4, count))
    }

    pub fn string(self, slot: usize) -> &'a [u8] {
        let (start, length) = self.vector(slot, 1).unwrap_or_default();
        &self.bytes[start..start + length]
    }

    pub fn tables(self, slot: usize) -> impl ExactSizeIterator<Item = Option<Self>> {
        let (start, count) = self.vector(slot, 4).unwrap_or_default();
        (0..count).map(move |index| {
            Some(Self { position: follow_offset(self.bytes, start + 4 * index)?, ..self })
        })
    }
}
