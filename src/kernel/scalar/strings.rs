use crate::kernel::strings::{self, Progress, StringSink};

fn copy(from: &[u8], to: &mut [u8], length: usize) {
    to[..length].copy_from_slice(&from[..length]);
}

/// Appends the entry that each index names. The indices must be in range, and the sink have room.
pub fn gather_strings(offsets: &[u32], entries: &[u8], indices: &[u32], sink: StringSink) {
    strings::gather(offsets, entries, indices, sink, copy);
}

/// [`gather_strings`] for entries that all have `length` bytes, and so need no offsets.
pub fn gather_uniform(length: usize, entries: &[u8], indices: &[u32], sink: StringSink) {
    let mut written = 0;
    for (end, &index) in sink.ends.iter_mut().zip(indices) {
        copy(&entries[index as usize * length..], &mut sink.data[written..], length);
        written += length;
        *end = sink.base + written as u32;
    }
}

/// Appends strings that each follow their length as a `u32`, until the input or the sink has no
/// room for the next.
pub fn split_prefixed(input: &[u8], sink: StringSink) -> Progress {
    strings::split_prefixed(input, sink, copy)
}

/// Appends strings that each start with a prefix of the one before, and go on with the next bytes
/// of `input`. `lengths` has those of the prefixes and the suffixes, which must all be in range.
pub fn join_prefixes(
    lengths: (&[u32], &[u32]),
    input: &[u8],
    previous: &[u8],
    mut sink: StringSink,
) {
    let all = (Progress { strings: 0, input_bytes: 0 }, usize::MAX);
    strings::join_prefixes(lengths, input, previous, &mut sink, all, copy);
}
