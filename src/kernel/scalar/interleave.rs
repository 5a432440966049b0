/// Rebuilds values of `width` bytes from `width` streams that start `stride` bytes apart.
/// Stream k holds byte k of every value.
pub fn interleave(streams: &[u8], stride: usize, width: usize, out: &mut [u8]) {
    for (index, value) in out.chunks_exact_mut(width).enumerate() {
        for (stream, byte) in value.iter_mut().enumerate() {
            *byte = streams[stream * stride + index];
        }
    }
}
