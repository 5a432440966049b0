//! The loops over strings. They check the bounds of every string, and take the function that
//! copies one as an argument, so that both twins share them.

/// Where strings go: their bytes back to back, and for each the offset of its end.
/// Bytes of `data` past the last string may be overwritten.
pub struct StringSink<'a> {
    /// The offset of `data`'s first byte.
    pub base: u32,
    pub ends: &'a mut [u32],
    pub data: &'a mut [u8],
}

impl StringSink<'_> {
    /// Where in `data` a string starts, once all before it are written.
    #[inline]
    pub(super) fn start_of(&self, string: usize) -> usize {
        string.checked_sub(1).map_or(0, |before| (self.ends[before] - self.base) as usize)
    }

    /// Room for at most `most` strings after the first `written`.
    #[inline]
    #[allow(dead_code, reason = "only the SIMD twins work in turns")]
    pub(super) fn after(&mut self, written: usize, most: usize) -> StringSink<'_> {
        let (start, count) = (self.start_of(written), most.min(self.ends.len() - written));
        StringSink {
            base: self.base + start as u32,
            ends: &mut self.ends[written..][..count],
            data: &mut self.data[start..],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub strings: usize,
    pub input_bytes: usize,
}

impl core::ops::AddAssign for Progress {
    fn add_assign(&mut self, more: Self) {
        self.strings += more.strings;
        self.input_bytes += more.input_bytes;
    }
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

/// Resumes at `from`, and copies at most `most` strings.
#[inline(always)]
pub fn join_prefixes(
    (prefixes, suffixes): (&[u32], &[u32]),
    input: &[u8],
    previous: &[u8],
    sink: &mut StringSink,
    (from, most): (Progress, usize),
    copy: impl Fn(&[u8], &mut [u8], usize),
) -> Progress {
    let strings = sink.ends.len().min(from.strings.saturating_add(most));
    let (mut read, mut written) = (from.input_bytes, sink.start_of(from.strings));
    for string in from.strings..strings {
        let (prefix, suffix) = (prefixes[string] as usize, suffixes[string] as usize);
        let last_start = string.checked_sub(1).map(|last| sink.start_of(last));
        let (earlier, to) = sink.data.split_at_mut(written);
        copy(last_start.map_or(previous, |start| &earlier[start..]), to, prefix);
        copy(&input[read..], &mut to[prefix..], suffix);
        (read, written) = (read + suffix, written + prefix + suffix);
        sink.ends[string] = sink.base + written as u32;
    }
    Progress { strings, input_bytes: read }
}
