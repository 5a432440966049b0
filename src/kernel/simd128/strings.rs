//! A call to the engine's copy costs as much as several short strings, so those are copied by
//! whole vectors wherever both sides have room for the excess.
//!
//! V8 keeps a loop's variables on the stack if the loop has a call in it. So each kernel takes
//! turns between a loop without calls for short strings, and a checked step for any other.

use super::largest;
use super::vector::{load_at, store_at};
use crate::kernel::gather::assert_below;
use crate::kernel::strings::{self, Progress, StringSink};
use core::arch::wasm32::*;

const STRIDE: usize = 32;
const MEDIUM_STRING: usize = 128;
/// Strings in a checked step. Where one string is long, the next ones often are.
const CHECKED_STEP: usize = 32;

#[inline(always)]
fn copy_stride(from: &[u8], to: &mut [u8]) {
    let halves = (load_at(from, 0), load_at(from, 16));
    store_at(to, 0, halves.0);
    store_at(to, 16, halves.1);
}

#[inline(always)]
fn copy(from: &[u8], to: &mut [u8], length: usize) {
    // Copy a fixed size where it fits: a loop over the length would end in a misprediction.
    match (from.first_chunk::<MEDIUM_STRING>(), to.first_chunk_mut::<MEDIUM_STRING>()) {
        (Some(from), Some(to)) if length <= MEDIUM_STRING => {
            // SAFETY: both arrays have that many vectors.
            unsafe { copy_vectors::<{ MEDIUM_STRING / 16 }>(from.as_ptr(), to.as_mut_ptr()) }
        }
        _ => to[..length].copy_from_slice(&from[..length]),
    }
}

/// # Safety
/// Both pointers are valid for `VECTORS` vectors.
#[inline(always)]
unsafe fn copy_vectors<const VECTORS: usize>(from: *const u8, to: *mut u8) {
    for at in (0..VECTORS).map(|vector| vector * 16) {
        // SAFETY: the caller guarantees it. Neither access needs alignment.
        unsafe { v128_store(to.add(at).cast(), v128_load(from.add(at).cast())) };
    }
}

#[inline(never)]
pub fn gather_strings(offsets: &[u32], entries: &[u8], indices: &[u32], mut sink: StringSink) {
    assert_below(indices, offsets.len().saturating_sub(1));
    let mut done = 0;
    while done < indices.len() {
        // SAFETY: the indices were just checked.
        done += unsafe {
            gather_short(offsets, entries, &indices[done..], sink.after(done, usize::MAX))
        };
        strings::gather(offsets, entries, &indices[done..], sink.after(done, CHECKED_STEP), copy);
        done += CHECKED_STEP;
    }
}

/// Returns how many strings it gathered.
///
/// # Safety
/// Each index, and the one after it, is in range of `offsets`.
#[inline(never)]
unsafe fn gather_short(
    offsets: &[u32],
    entries: &[u8],
    indices: &[u32],
    sink: StringSink,
) -> usize {
    const GROUP: usize = 4;
    let starts_with_room = entries.len().saturating_sub(STRIDE - 1);
    let (mut done, mut written) = (0, 0);
    for (group, ends) in
        indices.as_chunks::<GROUP>().0.iter().zip(sink.ends.as_chunks_mut::<GROUP>().0)
    {
        if sink.data.len() - written < GROUP * STRIDE {
            break;
        }
        for (&index, end) in group.iter().zip(ends) {
            // SAFETY: the caller guarantees it.
            let [start, stop] = [0, 1]
                .map(|next| unsafe { *offsets.get_unchecked(index as usize + next) as usize });
            if stop.wrapping_sub(start) > STRIDE || start >= starts_with_room {
                return done;
            }
            // SAFETY: a stride fits after the start, and the sink has one for each of the group.
            unsafe {
                copy_vectors::<2>(entries.as_ptr().add(start), sink.data.as_mut_ptr().add(written))
            };
            written += stop - start;
            *end = sink.base + written as u32;
        }
        done += GROUP;
    }
    done
}

#[inline(never)]
pub fn gather_uniform(length: usize, entries: &[u8], indices: &[u32], sink: StringSink) {
    let is_done = match length {
        1..=16 => gather_vectors::<1>(length, entries, indices, sink.data),
        17..=32 => gather_vectors::<2>(length, entries, indices, sink.data),
        33..=48 => gather_vectors::<3>(length, entries, indices, sink.data),
        _ => false,
    };
    if !is_done {
        for (at, &index) in indices.iter().enumerate() {
            copy(&entries[index as usize * length..], &mut sink.data[at * length..], length);
        }
    }
    for (end, count) in sink.ends.iter_mut().zip(1..) {
        *end = sink.base + count * length as u32;
    }
}

/// Does nothing, and says so, unless both sides have room for whole vectors.
#[inline(always)]
fn gather_vectors<const VECTORS: usize>(
    length: usize,
    entries: &[u8],
    indices: &[u32],
    out: &mut [u8],
) -> bool {
    let places =
        |bytes: &[u8]| bytes.len().checked_sub(16 * VECTORS).map_or(0, |last| last / length + 1);
    if places(out) < indices.len() || largest(indices) as usize >= places(entries) {
        return false;
    }
    let mut to = out.as_mut_ptr();
    // SAFETY: `places` counts the multiples of `length` after which the vectors fit.
    let mut push = |index: &u32| unsafe {
        copy_vectors::<VECTORS>(entries.as_ptr().add(*index as usize * length), to);
        to = to.add(length);
    };
    let (groups, rest) = indices.as_chunks::<8>();
    groups.iter().for_each(|group| group.iter().for_each(&mut push));
    rest.iter().for_each(push);
    true
}

#[inline(never)]
pub fn split_prefixed(input: &[u8], mut sink: StringSink) -> Progress {
    let mut total = Progress { strings: 0, input_bytes: 0 };
    loop {
        total += split_short(&input[total.input_bytes..], sink.after(total.strings, usize::MAX));
        let step = strings::split_prefixed(
            &input[total.input_bytes..],
            sink.after(total.strings, CHECKED_STEP),
            copy,
        );
        total += step;
        if step.strings < CHECKED_STEP {
            return total;
        }
    }
}

#[inline(never)]
fn split_short(input: &[u8], sink: StringSink) -> Progress {
    let (mut strings, mut read, mut written) = (0, 0, 0);
    for end in sink.ends {
        let from = input.get(read..).and_then(|rest| rest.first_chunk::<{ 4 + STRIDE }>());
        let to = sink.data.get_mut(written..).and_then(|rest| rest.first_chunk_mut::<STRIDE>());
        let (Some(from @ &[a, b, c, d, ..]), Some(to)) = (from, to) else { break };
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        if length > STRIDE {
            break;
        }
        copy_stride(&from[4..], to);
        (strings, read, written) = (strings + 1, read + 4 + length, written + length);
        *end = sink.base + written as u32;
    }
    Progress { strings, input_bytes: read }
}

#[inline(never)]
pub fn join_prefixes(
    lengths: (&[u32], &[u32]),
    input: &[u8],
    previous: &[u8],
    mut sink: StringSink,
) {
    let mut total = Progress { strings: 0, input_bytes: 0 };
    while total.strings < sink.ends.len() {
        total = strings::join_prefixes(
            lengths,
            input,
            previous,
            &mut sink,
            (total, CHECKED_STEP),
            copy,
        );
        total = join_short(lengths, input, &mut sink, total);
    }
}

/// Continues after at least one string. Each is built in registers, from the previous one and a
/// load that puts its suffix in place. Loading the previous one back would stall on its stores.
#[inline(never)]
fn join_short(
    lengths: (&[u32], &[u32]),
    input: &[u8],
    sink: &mut StringSink,
    from: Progress,
) -> Progress {
    let Progress { mut strings, input_bytes: mut read } = from;
    let (mut written, base) = (sink.start_of(strings), sink.base);
    let Some(last) = sink.data[sink.start_of(strings - 1)..].first_chunk::<STRIDE>() else {
        return from;
    };
    let (mut low, mut high) = (load_at(last, 0), load_at(last, 16));
    let lanes = u8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    let pairs = lengths.0[strings..].iter().zip(&lengths.1[strings..]);
    for (end, (&prefix, &suffix)) in sink.ends[strings..].iter_mut().zip(pairs) {
        let (prefix, length) = (prefix as usize, (prefix + suffix) as usize);
        let from =
            input.get(read.wrapping_sub(prefix)..).and_then(|rest| rest.first_chunk::<STRIDE>());
        let to = sink.data.get_mut(written..).and_then(|rest| rest.first_chunk_mut::<STRIDE>());
        let (Some(from), Some(to), ..=STRIDE) = (from, to, length) else { break };
        let shared = |first: i8| i8x16_lt(lanes, i8x16_splat(prefix as i8 - first));
        low = v128_bitselect(low, load_at(from, 0), shared(0));
        high = v128_bitselect(high, load_at(from, 16), shared(16));
        store_at(to, 0, low);
        store_at(to, 16, high);
        (strings, read, written) = (strings + 1, read + suffix as usize, written + length);
        *end = base + written as u32;
    }
    Progress { strings, input_bytes: read }
}
