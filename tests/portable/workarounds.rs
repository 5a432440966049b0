//! What real writers do, where neither Apache's files nor the quirk fixtures show it.

use crate::flat::{buffers, refusal, values};
use crate::support::craft::*;
use crate::support::scan::Reading;
use marquetry::internals::error::Code;
use marquetry::internals::schema::{Field, Kind};

const SNAPPY: i64 = 1;
const MAP: Option<i64> = Some(1);
const MAP_KEY_VALUE: Option<i64> = Some(2);
const LIST: Option<i64> = Some(3);

fn three_ints(pages: Vec<u8>) -> OneColumn {
    OneColumn::new(REQUIRED, INT32, 3, pages)
}

fn plain_page(values: &[i32]) -> Vec<u8> {
    data_page(values.len(), PLAIN, &ints(values))
}

fn by(writer: &'static str, file: &OneColumn) -> OneColumn {
    OneColumn { writer, ..file.clone() }
}

/// Two numbers as deltas. The miniblocks have a width of zero, and so no bytes.
fn delta_pair(first: i64, second: i64) -> Vec<u8> {
    [varint(128), vec![4, 2], zigzag(first), zigzag(second - first), vec![0; 4]].concat()
}

/// The Arrow shape of the one field, with `?` for nullable.
fn outline(schema: &[Thrift]) -> String {
    fn describe(field: &Field) -> String {
        let children = field.children.iter().map(describe).collect::<Vec<_>>().join(", ");
        let shape = match field.kind {
            Kind::Leaf { .. } => String::new(),
            Kind::Struct => format!("{{{children}}}"),
            Kind::Map { .. } => format!("<{children}>"),
            _ => format!("[{children}]"),
        };
        format!("{}{}{shape}", field.name, if field.is_nullable { "?" } else { "" })
    }
    describe(&Reading::default().open(&footer(schema, &[], vec![]), None).unwrap().schema.fields[0])
}

tests! {
    fn unknown_thrift_fields_are_skipped() {
        let flags = |wire: u8| Thrift(9, vec![0x30 | wire, 1, 0, 2]);
        let map = Thrift(11, [vec![1, 0x81], text("key").1, vec![1]].concat());
        let unknown = vec![
            (32767, text("extension")),
            (-16384, text("extension, by its documented header")),
            (100, flags(1)),
            (101, flags(2)),
            (102, map),
            (103, record([(1, Thrift(7, vec![0; 8])), (2, Thrift(13, vec![0; 16])), (3, flag(true))])),
            (4, text("a known id with the wrong type")),
        ];
        let mut file = three_ints(plain_page(&[1, 2, 3]));
        (file.more_metadata, file.more_chunk) = (unknown.clone(), unknown.clone());
        file.more_footer = unknown;
        assert_eq!(buffers(&file), [ints(&[1, 2, 3])]);
    }

    fn unknown_offsets_of_minus_one_count_as_absent() {
        let mut file = three_ints(plain_page(&[1, 2, 3]));
        file.more_metadata = [6, 11, 14, 15].map(|id| (id, int(-1))).into();
        assert_eq!(buffers(&file), [ints(&[1, 2, 3])]);
    }

    fn a_chunk_in_another_file_is_refused() {
        let mut file = three_ints(plain_page(&[1, 2, 3]));
        file.more_chunk = vec![(1, text(""))];
        assert_eq!(buffers(&file), [ints(&[1, 2, 3])]);
        file.more_chunk = vec![(1, text("part-0.parquet"))];
        assert_eq!(refusal(&file), Code::Unsupported);
    }

    fn index_unknown_and_empty_pages_are_skipped() {
        let other = |page_type| page(page_type, 2, (6, record([])), b"??");
        let pages = [other(1), plain_page(&[1]), other(9), plain_page(&[]), plain_page(&[2, 3])];
        assert_eq!(buffers(&three_ints(pages.concat())), [ints(&[1, 2, 3])]);
    }

    fn parquet_mr_before_1_2_9_understates_its_chunks() {
        let dictionary = dictionary_page(2, &ints(&[7, 8]));
        let indices = data_page(3, RLE_DICTIONARY, &[vec![1], packed_run(&[1u8, 0, 1], 1)].concat());
        let size_without_header = 8 + indices.len();
        let mut file = three_ints([dictionary, indices].concat());
        file.more_metadata = vec![(7, int(size_without_header))];
        assert_eq!(buffers(&by("parquet-mr version 1.2.8 (build 1)", &file)), [ints(&[8, 7, 8])]);
        assert_eq!(refusal(&by("parquet-mr version 1.2.9 (build 1)", &file)), Code::Corrupt);
    }

    fn parquet_cpp_flags_compressed_pages_as_uncompressed() {
        let body = ints(&[1, 2, 3]);
        let write = |stored: &[u8]| OneColumn {
            codec: SNAPPY,
            writer: "parquet-cpp version 1.5.1-SNAPSHOT",
            ..three_ints(page(3, body.len(), v2_details(3, [0, 0], false), stored))
        };
        let one_snappy_literal = [&[12, 11 << 2], &*body].concat();
        assert_eq!(values(&write(&one_snappy_literal), 3), body);
        assert_eq!(values(&by("parquet-cpp-arrow version 27.0.0", &write(&body)), 3), body);
    }

    fn parquet_mr_before_1_8_shares_a_prefix_across_pages() {
        let write = |prefixes: Vec<u8>, suffixes: Vec<u8>, text: &str| {
            data_page(2, DELTA_BYTE_ARRAY, &[prefixes, suffixes, text.into()].concat())
        };
        let first = write(delta_pair(0, 2), delta_pair(3, 4), "oakrage");
        let second = write(delta_pair(3, 0), delta_pair(1, 3), "selm");
        let file = OneColumn::new(REQUIRED, BYTE_ARRAY, 4, [first, second].concat());
        let expected = [ints(&[0, 3, 9, 13, 16]), b"oakoarageoarselm".into()];
        assert_eq!(buffers(&by("parquet-mr version 1.7.0", &file)), expected);
        assert_eq!(refusal(&by("parquet-mr version 1.8.0", &file)), Code::Corrupt);
    }

    fn old_parquet_rs_lets_a_row_span_v2_pages() {
        let write = |repetition: &[u8], values: &[i32]| {
            let levels = [packed_run(repetition, 1), repeated_run(1, values.len(), 1)];
            let body = [levels.concat(), ints(values)].concat();
            page(3, body.len(), v2_details(values.len(), levels.map(|it| it.len()), true), &body)
        };
        let pages = [write(&[0, 1], &[1, 2]), write(&[1], &[3]), write(&[1, 0], &[4, 5])].concat();
        let file = OneColumn { levels: 5, ..OneColumn::new(REPEATED, INT32, 2, pages) };
        assert_eq!(buffers(&file), [ints(&[0, 4, 5]), ints(&[1, 2, 3, 4, 5])]);
        assert_eq!(values(&file, 1), ints(&[0, 4, 1, 2, 3, 4, 0, 1, 5]));
    }

    fn bit_packed_levels_start_at_the_highest_bit() {
        // [1, null, 2], null, [], [3]
        let repetition = [0b0110_0000];
        let definition = [0b11_10_11_00, 0b01_11_00_00];
        let body = [&repetition[..], &definition, &ints(&[1, 2, 3])].concat();
        let pages = page(0, body.len(), v1_details(6, PLAIN, BIT_PACKED), &body);
        let mut file = OneColumn { levels: 6, ..OneColumn::new(OPTIONAL, INT32, 4, pages) };
        file.schema.splice(..0, [group("a", OPTIONAL, 1, LIST), group("list", REPEATED, 1, None)]);
        let expected = [vec![0b1101], ints(&[0, 3, 3, 3, 4]), vec![0b1101], ints(&[1, 0, 2, 3])];
        assert_eq!(buffers(&file), expected);
    }

    fn bit_packed_levels_straddle_bytes() {
        // The specification's example, 0 to 7 at a width of 3, under seven optional fields.
        let body = [&[0b0000_0101, 0b0011_1001, 0b0111_0111], &*ints(&[9])].concat();
        let pages = page(0, body.len(), v1_details(8, PLAIN, BIT_PACKED), &body);
        let mut file = OneColumn::new(OPTIONAL, INT32, 8, pages);
        file.schema.splice(..0, vec![group("s", OPTIONAL, 1, None); 6]);
        let mut expected: Vec<_> = (1..=7).map(|level| vec![0xff << level]).collect();
        expected.push(ints(&[0, 0, 0, 0, 0, 0, 0, 9]));
        assert_eq!(buffers(&file), expected);
    }

    fn a_single_delta_value_has_no_block() {
        let body = [varint(128), vec![4, 1], zigzag(-5)].concat();
        let file = OneColumn::new(REQUIRED, INT32, 1, data_page(1, DELTA_BINARY_PACKED, &body));
        assert_eq!(buffers(&file), [ints(&[-5])]);
    }

    fn legacy_lists_go_by_name_and_shape() {
        let x = || leaf("x", REQUIRED, INT32, vec![]);
        let list_of = |name, children: &[Thrift]| {
            let groups = [group("a", OPTIONAL, 1, LIST), group(name, REPEATED, children.len(), None)];
            outline(&[&groups, children].concat())
        };
        assert_eq!(list_of("array", &[x()]), "a?[array{x}]");
        assert_eq!(list_of("a_tuple", &[x()]), "a?[a_tuple{x}]");
        assert_eq!(list_of("pair", &[x(), x()]), "a?[pair{x, x}]");
        assert_eq!(list_of("bag", &[x()]), "a?[x]");
        assert_eq!(list_of("b_tuple", &[x()]), "a?[x]");
        let primitive = [group("a", REQUIRED, 1, LIST), leaf("x", REPEATED, INT32, vec![])];
        assert_eq!(outline(&primitive), "a[x]");
    }

    fn map_key_value_outside_a_map_is_a_map() {
        for (outer, inner) in [(MAP_KEY_VALUE, None), (MAP, MAP_KEY_VALUE)] {
            let [key, value] = ["k", "v"].map(|name| leaf(name, OPTIONAL, INT32, vec![]));
            let schema = [group("m", OPTIONAL, 1, outer), group("map", REPEATED, 2, inner), key, value];
            assert_eq!(outline(&schema), "m?<map{k, v?}>");
        }
    }

    fn no_type_and_no_children_is_an_empty_struct() {
        assert_eq!(outline(&[record([(3, int(REQUIRED)), (4, text("e"))])]), "e{}");
    }
}
