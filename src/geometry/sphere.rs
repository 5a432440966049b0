//! How far the shortest way between two places strays towards a pole. Angles are in degrees.
//!
//! From 45° north to 45° north, 90° further east, it reaches 54.7° north.

use super::Edges;

/// More than that of the earth's ellipsoids.
const FLATTENING: f64 = 1.0 / 290.0;

/// The northernmost latitude of an edge whose ends lie `span` degrees of longitude apart.
pub fn northernmost(from: f64, to: f64, span: f64, edges: Edges) -> f64 {
    let ends = from.max(to);
    if ends <= 0.0 {
        return ends;
    }
    // On its auxiliary sphere, an ellipsoid's geodesic is a great circle whose span is up to this.
    let span = if edges == Edges::Ellipsoidal { span / (1.0 - FLATTENING) } else { span };
    let span = span.min(180.0).to_radians();
    // Along a great circle, the tangent of the latitude is a sinusoid of the longitude.
    let [from, to] = [from, to].map(|latitude| libm::tan(latitude.to_radians()));
    let (half_sine, sine) = (libm::sin(span / 2.0), libm::sin(span));
    let cosine = 1.0 - 2.0 * half_sine * half_sine;
    let rises_from_both_ends = to > from * cosine && from > to * cosine;
    if !rises_from_both_ends {
        return ends;
    }
    let chord = libm::sqrt((from - to) * (from - to) + 4.0 * from * to * half_sine * half_sine);
    ends.max(libm::atan(chord / sine).to_degrees())
}

pub fn southernmost(from: f64, to: f64, span: f64, edges: Edges) -> f64 {
    -northernmost(-from, -to, span, edges)
}
