//! Each case runs a kernel over one block of values, as the decoder does. Both twins are compiled
//! with SIMD128 on, so the scalar one gets whatever the compiler can vectorise by itself.

mod input;

use input::{COUNT, Input};
use marquetry::internals::kernel::{StringSink, scalar, simd128};
use std::hint::black_box;

type Run = fn(&mut Input);

/// A name, and the same work by the scalar and by the SIMD twin.
macro_rules! case {
    ($name:literal, |$twin:ident, $input:ident| $work:expr) => {
        ($name, [case!(@run scalar, $twin, $input, $work), case!(@run simd128, $twin, $input, $work)])
    };
    (@run $module:ident, $twin:ident, $input:ident, $work:expr) => {
        (|$input: &mut Input| {
            use $module as $twin;
            black_box($work);
        }) as Run
    };
}

macro_rules! sink {
    ($input:ident) => {
        StringSink { base: 0, ends: &mut $input.words[..COUNT], data: &mut $input.out }
    };
}

#[rustfmt::skip]
const CASES: &[(&str, [Run; 2])] = &[
    case!("unpack_words, 3 bits", |twin, it| twin::unpack_words(&it.random, 0, black_box(3), &mut it.words[..COUNT])),
    case!("unpack_words, 17 bits", |twin, it| twin::unpack_words(&it.random, 0, black_box(17), &mut it.words[..COUNT])),
    case!("unpack_bytes, 2 bits", |twin, it| twin::unpack_bytes(&it.random, 0, black_box(2), &mut it.out, COUNT)),
    case!("fill_words, short runs", |twin, it| it.runs.iter().for_each(|run| twin::fill_words(&mut it.words[run.start..], run.len(), 7))),
    case!("largest", |twin, it| twin::largest(&it.indices)),
    case!("spread, 1 byte", |twin, it| twin::spread(&mut it.out[..COUNT], black_box(1), &it.bits, it.ones)),
    case!("spread, 4 bytes", |twin, it| twin::spread(&mut it.out[..4 * COUNT], black_box(4), &it.bits, it.ones)),
    case!("spread, 8 bytes", |twin, it| twin::spread(&mut it.out[..8 * COUNT], black_box(8), &it.bits, it.ones)),
    case!("spread_offsets", |twin, it| twin::spread_offsets(&mut it.words[..=COUNT], &it.bits, it.ones)),
    case!("compact, 4 bytes", |twin, it| twin::compact(&mut it.out[..4 * COUNT], black_box(4), &it.bits)),
    case!("gather_strings", |twin, it| twin::gather_strings(&it.offsets, &it.text, &it.indices, sink!(it))),
    case!("gather_uniform, 24 bytes", |twin, it| twin::gather_uniform(black_box(24), &it.text, &it.indices, sink!(it))),
    case!("split_prefixed", |twin, it| twin::split_prefixed(&it.prefixed, sink!(it))),
    case!("join_prefixes", |twin, it| twin::join_prefixes((&it.prefixes, &it.suffixes), &it.text, &it.text, sink!(it))),
    case!("is_ascii, 24 bytes", |twin, it| twin::is_ascii(&it.text[..24 * COUNT])),
    case!("drop_ascii, 16 bytes", |twin, it| twin::drop_ascii(it.text[..16 * COUNT].as_chunks().0, it.out.as_chunks_mut().0)),
    case!("mask_at_least", |twin, it| twin::mask_at_least(&it.random[..COUNT], black_box(99), &mut it.masks)),
    case!("prefix_sum", |twin, it| twin::prefix_sum(&mut it.words[..COUNT], black_box(3), 0)),
    case!("interleave, 4 bytes", |twin, it| twin::interleave(&it.random, COUNT, black_box(4), &mut it.out[..4 * COUNT])),
    case!("interleave, 8 bytes", |twin, it| twin::interleave(&it.random, COUNT, black_box(8), &mut it.out[..8 * COUNT])),
    case!("widen_big_endian, 9 bytes", |twin, it| twin::widen_big_endian(&it.random, black_box(9), it.out[..16 * COUNT].as_chunks_mut().0)),
];

#[unsafe(no_mangle)]
pub extern "C" fn prepare() -> &'static mut Input {
    Box::leak(Box::new(Input::new()))
}

/// The cases' names, a line each, ended by a zero byte.
#[unsafe(no_mangle)]
pub extern "C" fn names() -> *const u8 {
    let names: Vec<&str> = CASES.iter().map(|case| case.0).collect();
    (names.join("\n") + "\0").leak().as_ptr()
}

/// Returns how many values went through the kernel.
#[unsafe(no_mangle)]
pub extern "C" fn run(input: &mut Input, case: usize, twin: usize, blocks: usize) -> usize {
    (0..blocks).for_each(|_| CASES[case].1[twin](black_box(input)));
    blocks * COUNT
}
