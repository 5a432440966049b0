//! The loops over strings. Their twins differ only in how they copy one string.

/// Where strings go: their bytes back to back, and for each the offset of its end.
/// Bytes of `data` past the last string may be overwritten.
pub struct StringSink<'a> {
    /// The offset of `data`'s first byte.
    pub base: u32,
    pub ends: &'a mut [u32],
    pub data: &'a mut [u8],
}

#[derive(Debug, PartialEq, Eq)]
pub struct Progress {
    pub strings: usize,
    pub input_bytes: usize,
}

/// `copy(from, to, length)` copies the first `length` bytes, and may copy more.
#[inline(always)]
pub fn gather(
    offsets: &[u32],
    entries: &[u8],
    indices: &[u32],
    sink: StringSink,
    copy: impl Fn(&[u8], &mut [u8], usize),
) {
    let mut written = 0;
    for (end, &index) in sink.ends.iter_mut().zip(indices) {
        let start = offsets[index as usize] as usize;
        let length = offsets[index as usize + 1] as usize - start;
        copy(&entries[start..], &mut sink.data[written..], length);
        written += length;
        *end = sink.base + written as u32;
    }
}

#[inline(always)]
pub fn split_prefixed(
    input: &[u8],
    sink: StringSink,
    copy: impl Fn(&[u8], &mut [u8], usize),
) -> Progress {
    let mut rest = input;
    let mut written = 0;
    let mut strings = 0;
    for end in sink.ends {
        let Some((prefix, body)) = rest.split_first_chunk() else { break };
        let length = u32::from_le_bytes(*prefix) as usize;
        let room = &mut sink.data[written..];
        if length > body.len() || length > room.len() {
            break;
        }
        copy(body, room, length);
        rest = &body[length..];
        written += length;
        strings += 1;
        *end = sink.base + written as u32;
    }
    Progress { strings, input_bytes: input.len() - rest.len() }
}

/// `repeat(data, from, to, length)` is `copy` within one slice, where `from + length <= to`.
#[inline(always)]
pub fn join_prefixes(
    (prefixes, suffixes): (&[u32], &[u32]),
    mut input: &[u8],
    previous: &[u8],
    sink: StringSink,
    copy: impl Fn(&[u8], &mut [u8], usize),
    repeat: impl Fn(&mut [u8], usize, usize, usize),
) {
    let mut last_start = None;
    let mut written = 0;
    for ((end, &prefix), &suffix) in sink.ends.iter_mut().zip(prefixes).zip(suffixes) {
        let (prefix, suffix) = (prefix as usize, suffix as usize);
        match last_start.replace(written) {
            Some(start) => repeat(sink.data, start, written, prefix),
            None => sink.data[..prefix].copy_from_slice(&previous[..prefix]),
        }
        copy(input, &mut sink.data[written + prefix..], suffix);
        input = &input[suffix..];
        written += prefix + suffix;
        *end = sink.base + written as u32;
    }
}
