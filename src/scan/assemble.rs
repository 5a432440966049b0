//! Lays the buffers of a batch's leaf columns out along the tree of output fields.

use super::Failure;
use crate::column::Column;
use crate::error::corrupt;
use crate::ipc::Body;
use crate::schema::{DataType, Field, Kind};

/// `columns` are the leaves of `fields`, which lie `depth` layers down and have `len` slots.
pub fn push_fields<'a>(
    fields: &[Field],
    mut columns: &'a [Column],
    (depth, len): (usize, usize),
    body: &mut Body<'a>,
) -> Result<(), Failure> {
    for field in fields {
        let own;
        (own, columns) = columns.split_at(field.leaf_count());
        push_field(field, own, (depth, len), body)?;
    }
    Ok(())
}

fn push_field<'a>(
    field: &Field,
    columns: &'a [Column],
    (depth, len): (usize, usize),
    body: &mut Body<'a>,
) -> Result<(), Failure> {
    let Some((first, others)) = columns.split_first() else {
        // An empty struct.
        body.nodes.push([len as u64, 0]);
        body.buffers.push(&[]);
        return Ok(());
    };
    if is_null_type(field) {
        body.nodes.push([len as u64; 2]);
        return Ok(());
    }
    let layer = first.layer(depth);
    let has_bits = field.is_nullable || keeps_gaps(field);
    let bits = layer.validity.bits().filter(|_| has_bits);
    body.nodes.push([len as u64, bits.map_or(0, |_| layer.validity.null_count() as u64)]);
    body.buffers.push(bits.map_or(&[], |bits| bits.bytes()));

    if let Some(arrays) = first.geoarrow_at(depth) {
        arrays.push_arrays(&mut body.nodes, &mut body.buffers);
        return Ok(());
    }
    match field.kind {
        Kind::Leaf { .. } => {
            first.push_buffers(&mut body.buffers);
            return Ok(());
        }
        Kind::Struct | Kind::FixedSizeList(_) => {}
        Kind::List => body.buffers.push(&layer.offsets),
        Kind::Map { .. } => {
            check_keys(&field.children[0].children[0], first, depth + 2)?;
            body.buffers.push(&layer.offsets);
        }
    }
    if let Some(other) = others
        .iter()
        .find(|other| !are_equal(other.layer(depth).offsets.typed(), layer.offsets.typed()))
    {
        let error = corrupt!("The columns of one list disagree about its length.");
        return Err(Failure::in_column(error, other.index));
    }
    push_fields(&field.children, columns, (depth + 1, first.layer(depth + 1).validity.len()), body)
}

/// A required field's gaps lie under a null parent, and need no bits of their own. But a
/// dictionary may have no entry for the zero that fills a gap, so it keeps its bits, and Arrow
/// then wants them explained by those of the field just above.
fn keeps_gaps(field: &Field) -> bool {
    match field.kind {
        Kind::Leaf { is_dictionary, .. } => is_dictionary,
        Kind::List | Kind::Map { .. } => false,
        _ => field.children.iter().any(|child| !child.is_nullable && keeps_gaps(child)),
    }
}

/// `==` would call a `memcmp` that goes byte by byte in wasm.
fn are_equal(left: &[u32], right: &[u32]) -> bool {
    left.len() == right.len()
        && left.iter().zip(right).fold(0, |bits, (left, right)| bits | left ^ right) == 0
}

fn is_null_type(field: &Field) -> bool {
    matches!(field.kind, Kind::Leaf { data_type: DataType::Null, .. })
}

fn check_keys(key: &Field, column: &Column, depth: usize) -> Result<(), Failure> {
    if key.leaf_count() > 0 {
        let keys = &column.layer(depth).validity;
        if keys.null_count() > 0 || is_null_type(key) && !keys.is_empty() {
            return Err(Failure::in_column(corrupt!("A map has a null key."), column.index));
        }
    }
    Ok(())
}
