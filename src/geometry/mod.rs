//! Geometries: well-known binary, what it is converted to, and bounding boxes.
//!
//! Without the feature `geometry`, a module has only what rows need: [`to_numbers`].

mod bbox;
mod envelope;
mod fields;
mod geoarrow;
mod numbers;
mod sphere;
mod types;
mod wkb;

pub use bbox::{BoxPredicate, FLOAT_ERROR, NativeEncoding, widen};
pub use envelope::{Edges, Envelope};
pub use fields::nest_fields;
pub use geoarrow::GeoArrowArrays;
pub use numbers::to_numbers;
pub use types::{GeometryKind, GeometryType};

use crate::error::{Result, fault};

/// The condition of every call into this module but [`to_numbers`], so that no other is linked.
pub const IS_BUILT: bool = cfg!(feature = "geometry");

#[inline(always)]
pub fn check_built() -> Result<()> {
    IS_BUILT.then_some(()).ok_or(fault!(
        Unsupported,
        "marquetry/slim has neither $bbox nor GeoArrow. Import from 'marquetry'."
    ))
}
