//! A call to the engine's copy costs as much as several short strings, so those are copied by
//! whole vectors wherever both sides have room for the excess.

use super::vector::{load_at, store_at};
use crate::kernel::scalar;
use crate::kernel::strings::{self, Progress, StringSink};

const STRIDE: usize = 32;
const LONG_STRING: usize = 512;

#[inline(always)]
fn copy_stride(from: &[u8], to: &mut [u8]) {
    let halves = (load_at(from, 0), load_at(from, 16));
    store_at(to, 0, halves.0);
    store_at(to, 16, halves.1);
}

#[inline(always)]
fn copy(from: &[u8], to: &mut [u8], length: usize) {
    if length <= STRIDE && from.len() >= STRIDE && to.len() >= STRIDE {
        copy_stride(from, to);
    } else {
        copy_long(from, to, length);
    }
}

#[inline(never)]
fn copy_long(from: &[u8], to: &mut [u8], length: usize) {
    let padded = length.next_multiple_of(STRIDE);
    if length > LONG_STRING || padded > from.len() || padded > to.len() {
        return to[..length].copy_from_slice(&from[..length]);
    }
    for (from, to) in from[..padded].chunks_exact(STRIDE).zip(to.chunks_exact_mut(STRIDE)) {
        copy_stride(from, to);
    }
}

pub fn gather_strings(offsets: &[u32], entries: &[u8], indices: &[u32], sink: StringSink) {
    strings::gather(offsets, entries, indices, sink, copy);
}

pub fn gather_uniform(length: usize, entries: &[u8], indices: &[u32], sink: StringSink) {
    if length > LONG_STRING {
        return scalar::gather_uniform(length, entries, indices, sink);
    }
    let mut written = 0;
    for &index in indices {
        copy(&entries[index as usize * length..], &mut sink.data[written..], length);
        written += length;
    }
    for (end, count) in sink.ends.iter_mut().zip(1..) {
        *end = sink.base + count * length as u32;
    }
}

pub fn split_prefixed(input: &[u8], sink: StringSink) -> Progress {
    strings::split_prefixed(input, sink, copy)
}

pub fn join_prefixes(lengths: (&[u32], &[u32]), input: &[u8], previous: &[u8], sink: StringSink) {
    strings::join_prefixes(lengths, input, previous, sink, copy, |data, from, to, length| {
        if length <= STRIDE && to + STRIDE <= data.len() {
            let halves = (load_at(data, from), load_at(data, from + 16));
            store_at(data, to, halves.0);
            store_at(data, to + 16, halves.1);
        } else {
            data.copy_within(from..from + length, to);
        }
    });
}
