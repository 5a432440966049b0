//! Writes the `Schema` table of a schema message. Slots are listed in the order of the fields in
//! <https://github.com/apache/arrow/blob/main/format/Schema.fbs>.

use super::builder::Slot::{Absent, Int};
use super::builder::{Builder, PendingOffset, Slot};
use crate::schema::{DataType, Field, Kind, Metadata, type_tag as tag};

pub fn write_schema(
    builder: &mut Builder,
    from: PendingOffset,
    fields: &[Field],
    metadata: &Metadata,
) {
    let offsets = builder.table(from, &[Absent, Slot::Offset, offset_if(!metadata.is_empty())]);
    write_fields(builder, offsets[1], fields, &mut 0);
    write_metadata(builder, offsets[2], metadata);
}

fn offset_if(is_present: bool) -> Slot {
    if is_present { Slot::Offset } else { Absent }
}

fn write_metadata(builder: &mut Builder, from: PendingOffset, metadata: &Metadata) {
    if metadata.is_empty() {
        return;
    }
    for (offset, (key, value)) in builder.tables(from, metadata.len()).zip(metadata) {
        let offsets = builder.table(offset, &[Slot::Offset, Slot::Offset]);
        builder.string(offsets[0], key);
        builder.string(offsets[1], value);
    }
}

fn write_fields(
    builder: &mut Builder,
    from: PendingOffset,
    fields: &[Field],
    next_dictionary: &mut u64,
) {
    for (offset, field) in builder.tables(from, fields.len()).zip(fields) {
        let (tag, parameters) = type_table(&field.kind);
        let slots = [
            Slot::Offset,
            Int(field.is_nullable.into()),
            Int(tag.into()),
            Slot::Offset,
            offset_if(matches!(field.kind, Kind::Leaf { is_dictionary: true, .. })),
            Slot::Offset,
            offset_if(!field.metadata.is_empty()),
        ];
        let [name, _, _, data_type, dictionary, children, metadata, _] =
            builder.table(offset, &slots);
        builder.string(name, &field.name);
        let [_, zone_offset, ..] = builder.table(data_type, &parameters);
        if let Kind::Leaf { data_type: DataType::Timestamp { zone, .. }, .. } = &field.kind
            && !zone.is_empty()
        {
            builder.string(zone_offset, zone);
        }
        if let Kind::Leaf { is_dictionary: true, is_ordered, .. } = field.kind {
            let slots = [Slot::Long(*next_dictionary), Slot::Offset, Int(is_ordered.into())];
            let index_type = builder.table(dictionary, &slots)[1];
            builder.table(index_type, &[Int(32), Int(true.into())]);
            *next_dictionary += 1;
        }
        write_fields(builder, children, &field.children, next_dictionary);
        write_metadata(builder, metadata, &field.metadata);
    }
}

/// The member of Arrow's Type union, and the slots of its table.
fn type_table(kind: &Kind) -> (u8, [Slot; 3]) {
    let bare = |tag| (tag, [Absent; 3]);
    let with = |tag, first: i32, second| (tag, [Int(first), second, Absent]);
    let data_type = match *kind {
        Kind::Leaf { ref data_type, .. } => data_type,
        Kind::Struct => return bare(tag::STRUCT),
        Kind::List => return bare(tag::LIST),
        Kind::FixedSizeList(size) => return with(tag::FIXED_SIZE_LIST, size as i32, Absent),
        Kind::Map { keys_sorted } => return with(tag::MAP, keys_sorted.into(), Absent),
    };
    match *data_type {
        DataType::Null => bare(tag::NULL),
        DataType::Boolean => bare(tag::BOOL),
        DataType::Int { bits, is_signed } => with(tag::INT, bits.into(), Int(is_signed.into())),
        // Half, single and double precision are 0, 1 and 2.
        DataType::Float { bits } => with(tag::FLOAT, (bits / 32).into(), Absent),
        DataType::Decimal { bits, precision, scale } => {
            (tag::DECIMAL, [Int(precision.into()), Int(scale.into()), Int(bits.into())])
        }
        // `DateUnit` is 0 for days and 1 for milliseconds.
        DataType::Date32 => with(tag::DATE, 0, Absent),
        DataType::Date64 => with(tag::DATE, 1, Absent),
        DataType::Time(unit) => {
            with(tag::TIME, unit as i32, Int(8 * data_type.layout().slot_bytes() as i32))
        }
        DataType::Timestamp { unit, ref zone } => {
            with(tag::TIMESTAMP, unit as i32, offset_if(!zone.is_empty()))
        }
        DataType::Duration(unit) => with(tag::DURATION, unit as i32, Absent),
        DataType::Utf8 => bare(tag::UTF8),
        DataType::Binary => bare(tag::BINARY),
        DataType::FixedSizeBinary(width) => with(tag::FIXED_SIZE_BINARY, width as i32, Absent),
    }
}
