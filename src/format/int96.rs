//! INT96 timestamps: nanoseconds of the day as an `i64`, then the Julian day as an `i32`.

use super::TimeUnit;
use crate::kernel::bits::load_word;

const EPOCH_DAY: i64 = 2_440_588;

/// The microseconds since 1970 of a time in the usual range, which need no wide arithmetic.
#[inline]
pub fn to_usual_micros(bytes: &[u8; 12]) -> Option<i64> {
    let [nanos @ .., a, b, c, d] = *bytes;
    let (nanos, day) = (u64::from_le_bytes(nanos), u32::from_le_bytes([a, b, c, d]));
    let per_day = TimeUnit::Micro.per_day();
    (nanos < 1 << 47 && day < 1 << 26)
        .then(|| (i64::from(day) - EPOCH_DAY) * per_day + (nanos / 1000) as i64)
}

/// The time since 1970 in `unit`, rounded down.
#[inline(never)]
pub fn to_unit(bytes: &[u8], unit: TimeUnit) -> i128 {
    let (nanos, day) = (load_word(bytes, 0) as i64, i64::from(load_word(bytes, 8) as i32));
    let nanos_per_unit = 1000i64.pow(TimeUnit::Nano as u32 - unit as u32);
    if let Some(micros) = unwrap_spark(day, nanos) {
        return (i128::from(micros) * 1000).div_euclid(nanos_per_unit.into());
    }
    i128::from(day - EPOCH_DAY) * i128::from(unit.per_day())
        + i128::from(nanos.div_euclid(nanos_per_unit))
}

/// Spark adds the Julian epoch to its microseconds in 64 bits, which wraps for the latest times.
#[inline]
fn unwrap_spark(day: i64, nanos: i64) -> Option<i64> {
    if day >= 0 {
        return None;
    }
    let per_day = TimeUnit::Micro.per_day();
    let julian = day.checked_mul(per_day)?.checked_add(nanos / 1000)?;
    let (micros, wrapped) = julian.overflowing_sub(EPOCH_DAY * per_day);
    wrapped.then_some(micros)
}
