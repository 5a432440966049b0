use super::builder::{Builder, PendingOffset, Slot};
use super::schema::write_schema;
use crate::error::Result;
use crate::limits::{Limits, MAX_COUNT, batch_too_large};
use crate::schema::{Field, Metadata};
use alloc::vec::Vec;

const VERSION_5: i32 = 4;
const SCHEMA: i32 = 1;
const DICTIONARY_BATCH: i32 = 2;
const RECORD_BATCH: i32 = 3;
/// Readers copy, or fail, unless every buffer starts on a multiple of this.
const ALIGNMENT: usize = 8;

/// The arrays of a batch, in pre-order.
#[derive(Default)]
pub struct Body<'a> {
    /// The length and the null count of each.
    pub nodes: Vec<[u64; 2]>,
    pub buffers: Vec<&'a [u8]>,
}

pub struct Message<'a> {
    header: Vec<u8>,
    body: Body<'a>,
}

impl<'a> Message<'a> {
    /// Dictionaries are numbered from zero, in pre-order.
    pub fn schema(fields: &[Field], metadata: &Metadata) -> Self {
        let (mut builder, header) = begin(SCHEMA, 0);
        write_schema(&mut builder, header, fields, metadata);
        Self { header: builder.finish(), body: Body::default() }
    }

    /// A record batch, or the entries of the dictionary with this id.
    pub fn batch(
        dictionary: Option<usize>,
        rows: usize,
        body: Body<'a>,
        limits: &Limits,
    ) -> Result<Self> {
        let mut body_length = 0;
        let place = |buffer: &&[u8]| {
            let offset = body_length;
            body_length += buffer.len().next_multiple_of(ALIGNMENT) as u64;
            [offset, buffer.len() as u64]
        };
        let places: Vec<[u64; 2]> = body.buffers.iter().map(place).collect();
        let limit = limits.output_bytes.min(MAX_COUNT);
        if body_length > limit as u64 {
            return Err(batch_too_large(body_length, limit));
        }

        let (mut builder, mut header) =
            begin(dictionary.map_or(RECORD_BATCH, |_| DICTIONARY_BATCH), body_length);
        if let Some(id) = dictionary {
            header = builder.table(header, &[Slot::Long(id as u64), Slot::Offset])[1];
        }
        let [_, nodes, buffers, ..] =
            builder.table(header, &[Slot::Long(rows as u64), Slot::Offset, Slot::Offset]);
        builder.pairs(nodes, &body.nodes);
        builder.pairs(buffers, &places);
        Ok(Self { header: builder.finish(), body })
    }

    /// The length and the null count of each array.
    pub fn nodes(&self) -> &[[u64; 2]] {
        &self.body.nodes
    }

    /// The header and then each buffer, with its offset. The gaps between them, and up to
    /// `byte_len`, are zero.
    pub fn segments(&self) -> impl Iterator<Item = (usize, &[u8])> {
        let parts =
            core::iter::once(self.header.as_slice()).chain(self.body.buffers.iter().copied());
        parts.scan(0, |next, part| {
            let offset = *next;
            *next += part.len().next_multiple_of(ALIGNMENT);
            Some((offset, part))
        })
    }

    pub fn byte_len(&self) -> usize {
        self.segments().map(|(_, part)| part.len().next_multiple_of(ALIGNMENT)).sum()
    }

    /// The one segment that the message owns. Moving it leaves its bytes where they are.
    pub fn into_header(self) -> Vec<u8> {
        self.header
    }
}

fn begin(header_type: i32, body_length: u64) -> (Builder, PendingOffset) {
    let (mut builder, root) = Builder::new();
    let slots =
        [Slot::Int(VERSION_5), Slot::Int(header_type), Slot::Offset, Slot::Long(body_length)];
    let header = builder.table(root, &slots)[2];
    (builder, header)
}
