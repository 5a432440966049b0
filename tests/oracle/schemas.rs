//! Random Arrow fields, and the types that they should be read as.

use arrow_schema::{DataType, Field, TimeUnit};
use fastrand::Rng;
use std::sync::Arc;

pub fn random_fields(rng: &mut Rng, depth: usize) -> Vec<Field> {
    (0..rng.usize(1..=3)).map(|index| random_field(rng, &format!("f{index}"), depth)).collect()
}

fn random_field(rng: &mut Rng, name: &str, depth: usize) -> Field {
    let data_type = match if depth == 0 { 0 } else { rng.u8(..12) } {
        0..4 => random_leaf(rng),
        4..6 => DataType::List(random_field(rng, "item", depth - 1).into()),
        6 => DataType::LargeList(random_field(rng, "item", depth - 1).into()),
        7..9 => DataType::FixedSizeList(random_field(rng, "item", depth - 1).into(), rng.i32(1..4)),
        9..11 => DataType::Struct(random_fields(rng, depth - 1).into()),
        _ => {
            let key = rng.choice([DataType::Utf8, DataType::Int32, DataType::Binary]).unwrap();
            let pair = vec![Field::new("key", key, false), random_field(rng, "value", depth - 1)];
            DataType::Map(Field::new_struct("entries", pair, false).into(), false)
        }
    };
    let is_nullable = data_type == DataType::Null || rng.u8(..4) > 0;
    Field::new(name, data_type, is_nullable)
}

fn random_leaf(rng: &mut Rng) -> DataType {
    use DataType::*;
    use TimeUnit::*;
    let unit = rng.choice([Millisecond, Microsecond, Nanosecond]).unwrap();
    let zone = rng.choice([None, Some("UTC"), Some("+05:30")]).unwrap();
    let mut decimal = |make: fn(u8, i8) -> DataType, most_digits| {
        let precision = rng.u8(1..=most_digits);
        make(precision, rng.i8(0..=precision as i8))
    };
    let decimals = [
        decimal(Decimal32, 9),
        decimal(Decimal64, 18),
        decimal(Decimal128, 38),
        decimal(Decimal256, 76),
    ];
    let times = [
        rng.choice([Date32, Date64, Time32(Second)]).unwrap(),
        if unit == Millisecond { Time32(unit) } else { Time64(unit) },
        Timestamp(rng.choice([Second, unit, unit]).unwrap(), zone.map(Arc::from)),
        Duration(rng.choice([Second, unit]).unwrap()),
    ];
    let families: [&[DataType]; 7] = [
        &[Int8, Int16, Int32, Int64, UInt8, UInt16, UInt32, UInt64],
        &[Float16, Float32, Float64],
        &[Boolean, Boolean, Null, FixedSizeBinary(rng.i32(1..20))],
        &[Utf8, Binary],
        &[LargeUtf8, LargeBinary, Utf8View, BinaryView, dictionary_of(Utf8), dictionary_of(Binary)],
        &decimals,
        &times,
    ];
    let family = rng.choice(families).unwrap();
    rng.choice(family).unwrap().clone()
}

fn dictionary_of(entries: DataType) -> DataType {
    DataType::Dictionary(DataType::Int32.into(), entries.into())
}

/// `dictionary` is the option of that name, with `None` for its default.
pub fn as_read(field: &Field, dictionary: Option<bool>) -> Field {
    use DataType::*;
    let child = |field: &Arc<Field>| Arc::new(as_read(field, dictionary));
    let strings = |plain, is_stored_as_dictionary| {
        if dictionary.unwrap_or(is_stored_as_dictionary) { dictionary_of(plain) } else { plain }
    };
    field.clone().with_data_type(match field.data_type() {
        Utf8 | LargeUtf8 | Utf8View => strings(Utf8, false),
        Binary | LargeBinary | BinaryView => strings(Binary, false),
        Dictionary(_, entries) => strings((**entries).clone(), true),
        &(Decimal32(precision, scale) | Decimal64(precision, scale)) => {
            Decimal128(precision, scale)
        }
        List(item) | LargeList(item) => List(child(item)),
        FixedSizeList(item, size) => FixedSizeList(child(item), *size),
        Struct(fields) => Struct(fields.iter().map(child).collect()),
        Map(entries, is_sorted) => Map(child(entries), *is_sorted),
        other => other.clone(),
    })
}
