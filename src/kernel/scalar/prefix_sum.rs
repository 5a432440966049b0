/// Replaces each delta by the running sum of `delta + step`, from `last`, and returns the last
/// sum. Sums wrap.
#[inline]
pub fn prefix_sum(deltas: &mut [u32], step: u32, mut last: u32) -> u32 {
    for value in deltas {
        last = last.wrapping_add(step).wrapping_add(*value);
        *value = last;
    }
    last
}
