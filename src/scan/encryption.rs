//! Look-ups in a file that has encrypted columns.

use super::lookups::{Lookup, LookupKind, RowGroupPruning};
use crate::encryption::{BLOOM_HEADER, COLUMN_INDEX, Decrypted, OFFSET_INDEX, decrypt_index};
use crate::format::Extent;
use crate::page::{Module, Stop, Window};
use crate::plan::{Query, locate};
use alloc::vec::Vec;

/// As [`RowGroupPruning::run`], on bytes that lie in the window. Stops only for a need.
#[inline(never)]
pub fn run_lookup(
    pruning: &mut RowGroupPruning,
    query: &Query,
    lookup: &Lookup,
    window: &mut Window,
) -> Result<Option<Vec<Lookup>>, Stop> {
    let (position, size) = (lookup.bytes.start, (lookup.bytes.end - lookup.bytes.start) as usize);
    let row_group = pruning.row_group();
    let encrypted = identify(query, lookup.kind).and_then(|(kind, column)| {
        let chunk = query.file.footer.chunk(row_group, column).ok()?;
        let module = Module { position, size, kind, row_group, column, page: 0 };
        chunk.is_encrypted().then_some((module, chunk.bloom_filter.length > 0))
    });
    let Some((module, has_length)) = encrypted else {
        return Ok(pruning.run(query, lookup, &window.from(position)[..size]));
    };
    match decrypt_index(window, module, has_length)? {
        Decrypted::Longer(length) => {
            let bytes = locate(&query.file, Extent { offset: position, length });
            Ok(bytes.map(|bytes| [Lookup { bytes, ..*lookup }].into()))
        }
        Decrypted::Plaintext => {
            // The plaintext is all there is, so no look-up of the file can follow from it.
            let whole = Lookup { bytes: 0..window.plaintext.len() as u64, ..*lookup };
            pruning.run(query, &whole, &window.plaintext);
            Ok(None)
        }
    }
}

/// The type of the module that a look-up starts with, and its column.
fn identify(query: &Query, kind: LookupKind) -> Option<(u8, usize)> {
    let tested = |slot: usize| query.filter.columns[slot].index;
    match kind {
        LookupKind::BloomFilter { slot } => Some((BLOOM_HEADER, tested(slot))),
        LookupKind::OffsetIndex { column } => Some((OFFSET_INDEX, column)),
        LookupKind::ColumnIndex { slot } => Some((COLUMN_INDEX, tested(slot))),
        LookupKind::OutputColumnIndex => Some((COLUMN_INDEX, query.outputs[0])),
        LookupKind::BloomBlock { .. } | LookupKind::Dictionary { .. } => None,
    }
}
