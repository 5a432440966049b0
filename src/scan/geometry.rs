//! `$bbox` on a native GeoParquet encoding, whose x and y are two columns under the same lists.

use super::evaluator::EntryCache;
use crate::buffer::{Bitmap, Values};
use crate::column::{ColumnReader, Layers};
use crate::error::{Result, ensure};
use crate::geometry::{BoxPredicate, Envelope, GeometryKind};
use core::ops::Range;

/// A bit for each of the first `count` geometries, which lie `depth` layers down.
#[inline(never)]
pub fn test_native(
    predicate: &BoxPredicate,
    [x, y]: [&ColumnReader; 2],
    depth: usize,
    count: usize,
) -> Result<Bitmap> {
    let part_kind = predicate.native.map_or(GeometryKind::LineString, |it| it.part_kind);
    let (xs, ys) = (slots(x)?, slots(y)?);
    let (layers, axes) = (&x.decoded.layers, [xs.data().typed(), ys.data().typed()]);
    let geometries = Geometries { part_kind, layers, axes };
    let end = |layers: &Layers| {
        (depth..coordinate_depth(layers)).fold(count, |slot, depth| layers.first_child(depth, slot))
    };
    ensure!(
        end(layers) == end(&y.decoded.layers),
        "The columns of one list disagree about its length."
    );
    let mut matches = Bitmap::default();
    for slot in 0..count {
        let mut envelope = Envelope::new(predicate.edges);
        geometries.add(&mut envelope, depth, slot..slot + 1, 0);
        let is_valid = layers.all()[depth].validity.is_valid(slot);
        matches.push_word((is_valid && predicate.matches(&envelope)).into(), 1)?;
    }
    Ok(matches)
}

/// The layer of the struct with x and y, which is the one above the leaf.
fn coordinate_depth(layers: &Layers) -> usize {
    layers.all().len() - 2
}

/// A double for each slot of the leaf, with NaN for a null.
fn slots(reader: &ColumnReader) -> Result<Values> {
    let copy = &mut |values: &Values, out: &mut [u8]| {
        out.copy_from_slice(values.data());
        Ok(())
    };
    let mut slots = EntryCache::default().map(reader, size_of::<f64>(), copy)?;
    let validity = reader.decoded.layers.leaf();
    if let Some(bits) = validity.bits() {
        slots.spread(bits)?;
        let numbers = bytemuck::cast_slice_mut(slots.data_mut()).iter_mut().enumerate();
        numbers.filter(|(slot, _)| !validity.is_valid(*slot)).for_each(|it| *it.1 = f64::NAN);
    }
    Ok(slots)
}

struct Geometries<'a> {
    part_kind: GeometryKind,
    layers: &'a Layers,
    axes: [&'a [f64]; 2],
}

impl Geometries<'_> {
    /// Adds the elements of one list, which has this number in the list above it.
    fn add(&self, envelope: &mut Envelope, depth: usize, slots: Range<usize>, number: usize) {
        if depth == coordinate_depth(self.layers) {
            let [xs, ys] = self.axes.map(|axis| &axis[slots.clone()]);
            return envelope.add(self.part_kind, number, xs.iter().zip(ys).map(|(&x, &y)| [x, y]));
        }
        let start = |slot| self.layers.first_child(depth, slot);
        for (number, slot) in slots.enumerate() {
            self.add(envelope, depth + 1, start(slot)..start(slot + 1), number);
        }
    }
}
