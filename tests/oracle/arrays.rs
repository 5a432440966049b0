//! Random Arrow arrays, whose nulls, lengths and values each follow a style of their own.

use arrow_array::{Array, BinaryViewArray, StringViewArray};
use arrow_buffer::{BooleanBuffer, Buffer, NullBuffer, i256};
use arrow_data::ArrayData;
use arrow_schema::{DataType, Field, TimeUnit};
use fastrand::Rng;

/// Lists get shorter as their elements near this number, so that deep schemas stay quick.
const MANY_ELEMENTS: usize = 6000;

pub fn random_array(rng: &mut Rng, field: &Field, len: usize) -> ArrayData {
    use DataType::*;
    let array = ArrayData::builder(field.data_type().clone()).len(len);
    let array = match field.data_type() {
        Null => return array.build().unwrap(),
        Boolean => array.add_buffer(BooleanBuffer::from(bits(rng, len)).into_inner()),
        data_type @ (Utf8 | LargeUtf8 | Binary | LargeBinary) => {
            let strings = strings(rng, len, matches!(data_type, Utf8 | LargeUtf8));
            let offsets = offsets(strings.iter().map(Vec::len), data_type);
            array.add_buffer(offsets).add_buffer(strings.concat().as_slice().into())
        }
        Utf8View => {
            let texts =
                strings(rng, len, true).into_iter().map(|it| String::from_utf8(it).unwrap());
            StringViewArray::from_iter_values(texts).into_data().into_builder()
        }
        BinaryView => {
            BinaryViewArray::from_iter_values(strings(rng, len, false)).into_data().into_builder()
        }
        Dictionary(_, entries) => {
            let count = rng.i32(1..300);
            let entries =
                random_array(rng, &Field::new("", (**entries).clone(), false), count as _);
            array.add_buffer((0..len).map(|_| rng.i32(0..count)).collect()).add_child_data(entries)
        }
        List(item) | LargeList(item) | Map(item, _) => {
            let lengths = list_lengths(rng, len);
            let items = random_array(rng, item, lengths.iter().sum());
            array.add_buffer(offsets(lengths.into_iter(), field.data_type())).add_child_data(items)
        }
        FixedSizeList(item, size) => {
            array.add_child_data(random_array(rng, item, len * *size as usize))
        }
        Struct(fields) => {
            array.child_data(fields.iter().map(|field| random_array(rng, field, len)).collect())
        }
        fixed => array.add_buffer(fixed_values(rng, fixed, len).concat().as_slice().into()),
    };
    let has_nulls = field.is_nullable() && rng.u8(..5) > 0;
    let nulls = has_nulls.then(|| NullBuffer::from(bits(rng, len)));
    array.nulls(nulls).align_buffers(true).build().unwrap()
}

/// Mostly set, at some rate, and in runs of some length.
fn bits(rng: &mut Rng, len: usize) -> Vec<bool> {
    let per_mille = rng.choice([0, 100, 500, 700, 900, 900, 970, 998]).unwrap();
    in_runs(rng, len, |rng| rng.u16(..1000) < per_mille)
}

fn in_runs<T: Clone>(rng: &mut Rng, len: usize, mut make: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    let longest = rng.choice([1, 1, 12, 150]).unwrap();
    let mut items = Vec::new();
    while items.len() < len {
        items.extend(vec![make(rng); rng.usize(1..=longest)]);
    }
    items.truncate(len);
    items
}

/// Values that are all new, or drawn from a few.
fn draw<T: Clone>(rng: &mut Rng, len: usize, mut make: impl FnMut(&mut Rng) -> T) -> Vec<T> {
    let Some(distinct) = rng.choice([None, None, Some(1), Some(5), Some(300)]).unwrap() else {
        return (0..len).map(|_| make(rng)).collect();
    };
    let pool: Vec<T> = (0..distinct).map(|_| make(rng)).collect();
    in_runs(rng, len, |rng| rng.choice(&pool).unwrap().clone())
}

fn list_lengths(rng: &mut Rng, len: usize) -> Vec<usize> {
    let longest = rng.choice([1, 3, 3, 20]).unwrap().min(MANY_ELEMENTS / len.max(1) + 1);
    let mut lengths = in_runs(rng, len, |rng| rng.usize(..=longest));
    // Longer than a block of levels.
    if len > 0 && rng.u8(..10) == 0 {
        lengths[rng.usize(..len)] = rng.usize(2000..4500);
    }
    lengths
}

fn offsets(lengths: impl Iterator<Item = usize>, data_type: &DataType) -> Buffer {
    let offsets = [0].into_iter().chain(lengths).scan(0, |end, length| {
        *end += length as i64;
        Some(*end)
    });
    match data_type {
        DataType::LargeUtf8 | DataType::LargeBinary | DataType::LargeList(_) => offsets.collect(),
        _ => offsets.map(|offset| offset as i32).collect(),
    }
}

fn strings(rng: &mut Rng, len: usize, is_text: bool) -> Vec<Vec<u8>> {
    let lengths = rng.choice([0..=0, 0..=3, 0..=12, 6..=6, 0..=40, 30..=70]).unwrap();
    let alphabet: Vec<char> =
        rng.choice(["ab", "abcdefgh\0", "aéè紫🌳"]).unwrap().chars().collect();
    draw(rng, len, |rng| {
        let length = 0..rng.usize(lengths.clone());
        if is_text {
            length.map(|_| alphabet[rng.usize(..alphabet.len())]).collect::<String>().into()
        } else {
            length.map(|_| rng.u8(127..=128)).collect()
        }
    })
}

fn fixed_values(rng: &mut Rng, data_type: &DataType, len: usize) -> Vec<Vec<u8>> {
    use DataType::*;
    let width = match data_type {
        FixedSizeBinary(width) => *width as usize,
        _ => data_type.primitive_width().unwrap(),
    };
    let unused_bits = (256 - rng.usize(1..=8 * width)) as u8;
    let is_round = rng.bool();
    draw(rng, len, |rng| {
        let number = i256::from_parts(rng.u128(..), rng.i128(..)) >> unused_bits;
        let cents = number.as_i128() as i32 / 64;
        let number = match *data_type {
            // ALP stores these as integers, and arbitrary bits as exceptions.
            Float32 if is_round && rng.u8(..20) > 0 => {
                i256::from((cents as f32 / 100.0).to_bits() as i64)
            }
            Float64 if is_round && rng.u8(..20) > 0 => {
                i256::from((cents as f64 / 100.0).to_bits() as i64)
            }
            Time32(TimeUnit::Second) => i256::from(rng.i32(0..86_400)),
            Time32(_) => i256::from(rng.i32(0..86_400_000)),
            Time64(TimeUnit::Microsecond) => i256::from(rng.i64(0..86_400_000_000)),
            Time64(_) => i256::from(rng.i64(0..86_400_000_000_000)),
            Decimal32(digits, _)
            | Decimal64(digits, _)
            | Decimal128(digits, _)
            | Decimal256(digits, _) => number % i256::from(10).wrapping_pow(digits.into()),
            _ => number,
        };
        number.to_le_bytes()[..width].into()
    })
}
