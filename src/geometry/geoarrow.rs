//! WKB as the arrays of one of GeoArrow's native types, with interleaved coordinates.
//! <https://geoarrow.org/format.html>
//!
//! As a multi line string, `LINESTRING (1 2, 3 4)` and `MULTILINESTRING ((5 6), (7 8))` are:
//!
//! ```text
//! offsets of the geometries     0 1 3
//! offsets of the line strings   0 2 3 4
//! coordinates                   1 2 3 4 5 6 7 8
//! ```

use super::wkb::{self, Coordinates, Visitor};
use super::{GeometryKind, GeometryType};
use crate::buffer::{Bitmap, Buffer, Values, try_push};
use crate::error::{Error, OUT_OF_MEMORY, Result, fault};
use crate::kernel;
use alloc::boxed::Box;
use alloc::vec::Vec;

const OTHER_TYPE: Error = fault!(
    OutOfRange,
    "A geometry does not fit the GeoArrow type. Name another in the geometry option, filter its row out, or read it as 'wkb'."
);
const OTHER_DIMENSIONS: Error = fault!(
    OutOfRange,
    "A geometry has Z or M, and the GeoArrow type does not. Name them, as in geometry: 'polygon z'."
);

pub struct GeoArrowArrays {
    target: GeometryType,
    /// Of each level of lists, from the outermost.
    offsets: Vec<Vec<u32>>,
    coordinates: Buffer,
}

impl GeoArrowArrays {
    #[inline(never)]
    pub fn new(type_index: u8) -> Box<Self> {
        let target = GeometryType::from_index(type_index);
        let offsets = target.kind.list_elements().iter().map(|_| Vec::new()).collect();
        Box::new(Self { target, offsets, coordinates: Buffer::default() })
    }

    /// Replaces the arrays by those of some WKB values.
    #[inline(never)]
    pub fn convert(&mut self, values: &Values) -> Result<()> {
        self.offsets.iter_mut().for_each(Vec::clear);
        self.coordinates.clear();
        // A coordinate takes at least 16 bytes of WKB.
        let room = self.coordinates.grow(values.data().len() / 16 * self.target.width())?;
        let (target, offsets) = (self.target, &mut self.offsets[..]);
        let mut writer = Writer { target, offsets, room, count: 0, place: Place::Start };
        for first in (0..values.len()).step_by(BLOCK) {
            writer.write_block(values, first)?;
        }
        (0..writer.offsets.len()).try_for_each(|level| writer.push_offset(level))?;
        let bytes = writer.count * target.width() * size_of::<f64>();
        self.coordinates.set_len(bytes);
        Ok(())
    }

    /// Inserts the null slots.
    #[inline(never)]
    pub fn spread(&mut self, validity: &Bitmap) -> Result<()> {
        let dense = validity.count_ones();
        let nulls = validity.len() - dense;
        if let Some(offsets) = self.offsets.first_mut() {
            offsets.try_reserve(nulls).map_err(|_| OUT_OF_MEMORY)?;
            offsets.resize(offsets.len() + nulls, 0);
            kernel::spread_offsets(offsets, validity.words(), dense);
        } else {
            let width = self.target.width() * size_of::<f64>();
            self.coordinates.grow::<u8>(nulls.saturating_mul(width))?;
            kernel::spread(&mut self.coordinates, width, validity.words(), dense);
        }
        Ok(())
    }

    /// Adds all that follows the outermost array's field node and validity in an IPC message.
    #[inline(never)]
    pub fn push_arrays<'a>(&'a self, nodes: &mut Vec<[u64; 2]>, buffers: &mut Vec<&'a [u8]>) {
        for offsets in &self.offsets {
            nodes.push([offsets.last().copied().unwrap_or(0).into(), 0]);
            buffers.extend([bytemuck::cast_slice(offsets), &[]]);
        }
        nodes.push([(self.coordinates.len() / size_of::<f64>()) as u64, 0]);
        buffers.extend([&[], &*self.coordinates]);
    }
}

/// The values of one call. V8 puts optimised code to use only between calls.
const BLOCK: usize = 256;

struct Writer<'a> {
    target: GeometryType,
    offsets: &'a mut [Vec<u32>],
    room: &'a mut [[u8; 8]],
    /// Of the coordinates so far.
    count: usize,
    place: Place,
}

/// How far the parser is in one value.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Start,
    Whole,
    Part,
}

impl Writer<'_> {
    #[inline(never)]
    fn write_block(&mut self, values: &Values, first: usize) -> Result<()> {
        let data: &[u8] = values.data();
        for pair in values.offsets()[first..].windows(2).take(BLOCK) {
            self.place = Place::Start;
            let parsed = wkb::parse(&data[pair[0] as usize..pair[1] as usize], self);
            parsed.map_err(|error| if error == wkb::CURVED { OTHER_TYPE } else { error })?;
        }
        Ok(())
    }

    /// Starts a list, which ends the one before it.
    #[inline(always)]
    fn push_offset(&mut self, level: usize) -> Result<()> {
        let start = self.offsets.get(level + 1).map_or(self.count, Vec::len);
        try_push(&mut self.offsets[level], start as u32)
    }
}

/// For another byte order or fewer dimensions. What a coordinate lacks is NaN.
#[inline(never)]
fn rewrite(from: Coordinates, target: GeometryType, out: &mut [[u8; 8]]) -> Result<()> {
    if from.of.has_z && !target.has_z || from.of.has_m && !target.has_m {
        return Err(OTHER_DIMENSIONS);
    }
    let sources = from.numbers.chunks_exact(from.of.width());
    for (to, numbers) in out.chunks_exact_mut(target.width()).zip(sources) {
        to.fill(f64::NAN.to_le_bytes());
        for (axis, &number) in numbers.iter().enumerate() {
            let is_m = from.of.has_m && axis + 1 == numbers.len();
            to[if is_m { to.len() - 1 } else { axis }] = from.decode(number).to_le_bytes();
        }
    }
    Ok(())
}

impl Visitor for Writer<'_> {
    #[inline(always)]
    fn begin(&mut self, geometry: GeometryType, count: usize) -> Result<()> {
        let (kind, target) = (geometry.kind, self.target.kind);
        self.place = if self.place == Place::Start { Place::Whole } else { Place::Part };
        if self.place == Place::Whole {
            if kind != target && kind != target.single() {
                return Err(OTHER_TYPE);
            }
            if target != GeometryKind::Point {
                self.push_offset(0)?;
            }
        }
        // An empty geometry becomes an empty multi geometry, and not one with an empty part.
        let adds_polygon = target == GeometryKind::MultiPolygon
            && kind == GeometryKind::Polygon
            && (count > 0 || self.place == Place::Part);
        if adds_polygon { self.push_offset(1) } else { Ok(()) }
    }

    #[inline(always)]
    fn coordinates(&mut self, from: Coordinates, _ring: usize) -> Result<()> {
        let (kind, target) = (from.of.kind, self.target);
        let is_promoted = self.place == Place::Whole && kind != target.kind;
        if is_promoted && kind != GeometryKind::Polygon && from.is_empty() {
            return Ok(());
        }
        if let levels @ 2.. = self.offsets.len() {
            self.push_offset(levels - 1)?;
        }
        let out = &mut self.room[self.count * target.width()..][..from.count * target.width()];
        self.count += from.count;
        if from.is_big_endian || (from.of.has_z, from.of.has_m) != (target.has_z, target.has_m) {
            return rewrite(from, target, out);
        }
        out.copy_from_slice(from.numbers);
        Ok(())
    }
}
