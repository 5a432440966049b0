//! From physical values to those of the output type. Most types need no conversion.

mod decimal;
mod magnitude;
mod number;

use super::text;
use crate::buffer::{Bitmap, Layout, Values};
use crate::error::Result;
use crate::format::{PhysicalType, TimeUnit};
use crate::geometry::{self, GeoArrowArrays};
use crate::schema::{DataType, GeometryOutput, Leaf};
use alloc::boxed::Box;
use alloc::vec::Vec;
use decimal::{Decimals, Target};

enum Conversion {
    None,
    /// To the null type, which has no buffers.
    Discard,
    PackBooleans,
    /// From INT32 to 8 or 16 bits.
    Narrow,
    Int64ToFloat {
        is_signed: bool,
    },
    Int96(TimeUnit),
    Decimal(Decimals),
    /// From fixed-length bytes to strings.
    AddOffsets,
    ReplaceInvalidUtf8,
    /// From WKB.
    GeometryNumbers,
    GeoArrow(Box<GeoArrowArrays>),
}

pub struct Converter {
    conversion: Conversion,
    /// Whether the last values needed no conversion, and so are themselves the result.
    is_unchanged: bool,
    /// The result otherwise: `packed` for booleans, and `converted` for all other types.
    converted: Values,
    packed: Bitmap,
}

impl Converter {
    pub fn new(leaf: &Leaf, target: &DataType, replaces_invalid_utf8: bool) -> Self {
        let conversion = match (&leaf.data_type, target) {
            (&DataType::Decimal { scale, .. }, _) => Conversion::Decimal(Decimals {
                is_big_endian: !matches!(leaf.physical, PhysicalType::Int32 | PhysicalType::Int64),
                target: match target {
                    DataType::Utf8 => Target::Text { scale },
                    DataType::Float { .. } => Target::Float { scale },
                    _ => Target::Unscaled,
                },
            }),
            (_, DataType::Null) => Conversion::Discard,
            (_, DataType::Boolean) => Conversion::PackBooleans,
            (_, DataType::Int { bits: 8 | 16, .. }) => Conversion::Narrow,
            (&DataType::Int { is_signed, .. }, DataType::Float { .. }) => {
                Conversion::Int64ToFloat { is_signed }
            }
            (_, &DataType::Timestamp { unit, .. }) if leaf.physical == PhysicalType::Int96 => {
                Conversion::Int96(unit)
            }
            (_, DataType::Utf8) if replaces_invalid_utf8 => Conversion::ReplaceInvalidUtf8,
            (_, DataType::Utf8) if leaf.layout != Layout::Variable => Conversion::AddOffsets,
            _ => Conversion::None,
        };
        Self {
            conversion,
            is_unchanged: false,
            converted: Values::new(target.layout()),
            packed: Bitmap::default(),
        }
    }

    pub(super) fn for_geometry(mut self, output: Option<GeometryOutput>) -> Self {
        match output {
            Some(GeometryOutput::Numbers) => self.conversion = Conversion::GeometryNumbers,
            Some(GeometryOutput::GeoArrow(index)) if geometry::IS_BUILT => {
                self.conversion = Conversion::GeoArrow(GeoArrowArrays::new(index))
            }
            _ => {}
        }
        self
    }

    pub(super) fn geoarrow(&self) -> Option<&GeoArrowArrays> {
        match &self.conversion {
            Conversion::GeoArrow(arrays) if geometry::IS_BUILT => Some(arrays),
            _ => None,
        }
    }

    pub(super) fn convert(&mut self, values: &Values) -> Result<()> {
        let out = &mut self.converted;
        out.clear();
        self.packed.clear();
        self.is_unchanged = match self.conversion {
            Conversion::None => true,
            Conversion::ReplaceInvalidUtf8 => text::is_string_array(values),
            _ => false,
        };
        match self.conversion {
            Conversion::GeoArrow(ref mut arrays) if geometry::IS_BUILT => arrays.convert(values),
            Conversion::GeometryNumbers => geometry::to_numbers(values, out),
            Conversion::None | Conversion::Discard | Conversion::GeoArrow(_) => Ok(()),
            Conversion::ReplaceInvalidUtf8 if self.is_unchanged => Ok(()),
            Conversion::ReplaceInvalidUtf8 => text::replace_invalid(values, out),
            Conversion::PackBooleans => self.packed.push_flags(values.data()),
            Conversion::Narrow => number::narrow(values, out),
            Conversion::Int64ToFloat { is_signed } => {
                number::int64_to_float(values, is_signed, out)
            }
            Conversion::Int96(unit) => number::int96_to_timestamp(values, unit, out),
            Conversion::Decimal(decimals) => decimals.convert(values, out),
            Conversion::AddOffsets => values.iter().try_for_each(|value| out.push(value)),
        }
    }

    /// Inserts the null slots into the result of the last conversion, which was of `values`.
    pub(super) fn spread(&mut self, values: &mut Values, validity: &Bitmap) -> Result<()> {
        match self.conversion {
            Conversion::Discard => Ok(()),
            Conversion::GeoArrow(ref mut arrays) if geometry::IS_BUILT => arrays.spread(validity),
            _ if self.is_unchanged => values.spread(validity),
            Conversion::PackBooleans => {
                self.packed.spread(validity).map(|spread| self.packed = spread)
            }
            _ => self.converted.spread(validity),
        }
    }

    /// Adds the Arrow buffers of that result.
    pub(super) fn push_buffers<'a>(&'a self, values: &'a Values, buffers: &mut Vec<&'a [u8]>) {
        let values = match self.conversion {
            Conversion::Discard => return,
            Conversion::PackBooleans => return buffers.push(self.packed.bytes()),
            _ if self.is_unchanged => values,
            _ => &self.converted,
        };
        if values.layout() == Layout::Variable {
            buffers.push(bytemuck::cast_slice(values.offsets()));
        }
        buffers.push(values.data());
    }
}
