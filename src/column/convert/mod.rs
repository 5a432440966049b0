//! From physical values to those of the output type. Most types need nothing.

mod decimal;
mod magnitude;
mod number;

use crate::buffer::{Bitmap, Layout, Values};
use crate::error::Result;
use crate::format::{PhysicalType, TimeUnit};
use crate::schema::{DataType, Leaf};
use alloc::vec::Vec;
use decimal::{Decimals, Target};

#[derive(Clone, Copy)]
enum Conversion {
    None,
    Discard,
    PackBooleans,
    Narrow,
    Int64ToFloat { is_signed: bool },
    Int96(TimeUnit),
    Decimal(Decimals),
    AddOffsets,
}

pub struct Converter {
    conversion: Conversion,
    converted: Values,
    packed: Bitmap,
}

impl Converter {
    pub fn new(leaf: &Leaf, target: &DataType) -> Self {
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
            (_, DataType::Utf8) if leaf.layout != Layout::Variable => Conversion::AddOffsets,
            _ => Conversion::None,
        };
        Self { conversion, converted: Values::new(target.layout()), packed: Bitmap::default() }
    }

    pub(super) fn convert(&mut self, values: &Values) -> Result<()> {
        let out = &mut self.converted;
        out.clear();
        self.packed.clear();
        match self.conversion {
            Conversion::None | Conversion::Discard => Ok(()),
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

    /// Spreads the outcome of the last conversion, which was of `values`.
    pub(super) fn spread(&mut self, values: &mut Values, validity: &Bitmap) -> Result<()> {
        match self.conversion {
            Conversion::Discard => Ok(()),
            Conversion::None => values.spread(validity),
            Conversion::PackBooleans => {
                self.packed.spread(validity).map(|spread| self.packed = spread)
            }
            _ => self.converted.spread(validity),
        }
    }

    /// Adds the buffers of that outcome.
    pub(super) fn push_buffers<'a>(&'a self, values: &'a Values, buffers: &mut Vec<&'a [u8]>) {
        let values = match self.conversion {
            Conversion::Discard => return,
            Conversion::PackBooleans => return buffers.push(self.packed.bytes()),
            Conversion::None => values,
            _ => &self.converted,
        };
        if values.layout() == Layout::Variable {
            buffers.push(bytemuck::cast_slice(values.offsets()));
        }
        buffers.push(values.data());
    }
}
