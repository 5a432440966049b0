//! A byte-level Parquet writer, for pages that no writer at hand makes.

pub const BOOLEAN: i64 = 0;
pub const INT32: i64 = 1;
pub const INT96: i64 = 3;
pub const FLOAT: i64 = 4;
pub const DOUBLE: i64 = 5;
pub const BYTE_ARRAY: i64 = 6;

pub const REQUIRED: i64 = 0;
pub const OPTIONAL: i64 = 1;
pub const REPEATED: i64 = 2;

pub const PLAIN: i64 = 0;
pub const RLE: i64 = 3;
pub const BIT_PACKED: i64 = 4;
pub const DELTA_BINARY_PACKED: i64 = 5;
pub const DELTA_BYTE_ARRAY: i64 = 7;
pub const RLE_DICTIONARY: i64 = 8;
pub const ALP: i64 = 10;

pub fn varint(mut value: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    while value >= 128 {
        bytes.push(value as u8 | 128);
        value >>= 7;
    }
    bytes.push(value as u8);
    bytes
}

pub fn zigzag(value: i64) -> Vec<u8> {
    varint((value << 1 ^ value >> 63) as u64)
}

/// A value of Thrift's compact protocol: its wire type and its bytes.
#[derive(Clone)]
pub struct Thrift(pub u8, pub Vec<u8>);

pub type Fields = Vec<(i64, Thrift)>;

pub fn int(value: impl TryInto<i64>) -> Thrift {
    Thrift(5, zigzag(value.try_into().ok().unwrap()))
}

pub fn flag(value: bool) -> Thrift {
    Thrift(if value { 1 } else { 2 }, Vec::new())
}

pub fn text(value: &str) -> Thrift {
    Thrift(8, [varint(value.len() as u64), value.into()].concat())
}

pub fn list(items: &[Thrift]) -> Thrift {
    let mut bytes = vec![0xf0 | items.first().map_or(0, |item| item.0)];
    bytes.extend(varint(items.len() as u64));
    bytes.extend(items.iter().flat_map(|item| &item.1));
    Thrift(9, bytes)
}

/// Every id is written in the long form, so the fields can come in any order.
pub fn record(fields: impl IntoIterator<Item = (i64, Thrift)>) -> Thrift {
    let encode = |(id, Thrift(wire, bytes))| [vec![wire], zigzag(id), bytes].concat();
    Thrift(12, fields.into_iter().flat_map(encode).chain([0]).collect())
}

/// One bit at a time, the least significant first.
pub fn pack<T: Copy + Into<u64>>(values: &[T], width: usize) -> Vec<u8> {
    let mut bytes = vec![0; (values.len() * width).div_ceil(8)];
    for bit in 0..values.len() * width {
        bytes[bit / 8] |= ((values[bit / width].into() >> (bit % width) & 1) as u8) << (bit % 8);
    }
    bytes
}

pub fn packed_run<T: Copy + Into<u64>>(values: &[T], width: usize) -> Vec<u8> {
    let groups = values.len().div_ceil(8);
    let mut body = pack(values, width);
    body.resize(groups * width, 0);
    [varint(groups as u64 * 2 + 1), body].concat()
}

pub fn repeated_run(value: u32, count: usize, width: usize) -> Vec<u8> {
    [&varint(count as u64 * 2), &value.to_le_bytes()[..width.div_ceil(8)]].concat()
}

pub fn prefixed(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

pub fn ints(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// `size` is that of the uncompressed body, and `details` the header for the page's type.
pub fn page(page_type: i64, size: usize, details: (i64, Thrift), stored: &[u8]) -> Vec<u8> {
    let header = record([(1, int(page_type)), (2, int(size)), (3, int(stored.len())), details]);
    [&header.1, stored].concat()
}

pub fn v1_details(count: usize, encoding: i64, levels: i64) -> (i64, Thrift) {
    (5, record([(1, int(count)), (2, int(encoding)), (3, int(levels)), (4, int(levels))]))
}

/// The header of a PLAIN v2 page, given the bytes of its repetition and definition levels.
pub fn v2_details(count: usize, level_bytes: [usize; 2], is_compressed: bool) -> (i64, Thrift) {
    let numbers = [count, 0, count, PLAIN as usize, level_bytes[1], level_bytes[0]];
    (8, record((1..).zip(numbers.map(int)).chain([(7, flag(is_compressed))])))
}

pub fn data_page(count: usize, encoding: i64, body: &[u8]) -> Vec<u8> {
    page(0, body.len(), v1_details(count, encoding, RLE), body)
}

pub fn dictionary_page(count: usize, body: &[u8]) -> Vec<u8> {
    page(2, body.len(), (7, record([(1, int(count)), (2, int(PLAIN))])), body)
}

pub fn group(name: &str, repetition: i64, children: usize, converted: Option<i64>) -> Thrift {
    let fields = [(3, int(repetition)), (4, text(name)), (5, int(children))];
    record(fields.into_iter().chain(converted.map(|id| (6, int(id)))))
}

pub fn leaf(name: &str, repetition: i64, physical: i64, more: Fields) -> Thrift {
    record([(1, int(physical)), (3, int(repetition)), (4, text(name))].into_iter().chain(more))
}

/// A footer whose root has one field. `schema` lists that field's elements.
pub fn footer(schema: &[Thrift], row_groups: &[Thrift], more: Fields) -> Vec<u8> {
    let schema = [&[group("schema", REQUIRED, 1, None)], schema].concat();
    record([(1, int(1)), (2, list(&schema)), (4, list(row_groups))].into_iter().chain(more)).1
}

/// A file of one row group with one leaf.
#[derive(Clone)]
pub struct OneColumn {
    pub schema: Vec<Thrift>,
    pub physical: i64,
    pub rows: usize,
    pub levels: usize,
    pub pages: Vec<u8>,
    pub codec: i64,
    pub writer: &'static str,
    /// These come last in their structs, and so replace any field with the same id.
    pub more_metadata: Fields,
    pub more_chunk: Fields,
    pub more_footer: Fields,
}

impl OneColumn {
    pub fn new(repetition: i64, physical: i64, rows: usize, pages: Vec<u8>) -> Self {
        Self {
            schema: vec![leaf("x", repetition, physical, Vec::new())],
            physical,
            rows,
            levels: rows,
            pages,
            codec: 0,
            writer: "craft version 1.0.0",
            more_metadata: Vec::new(),
            more_chunk: Vec::new(),
            more_footer: Vec::new(),
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let size = int(self.pages.len());
        let metadata = [(1, int(self.physical)), (4, int(self.codec)), (5, int(self.levels))];
        let place = [(6, size.clone()), (7, size), (9, int(4))];
        let metadata = record(metadata.into_iter().chain(place).chain(self.more_metadata));
        let chunk = record([(3, metadata)].into_iter().chain(self.more_chunk));
        let row_group = record([(1, list(&[chunk])), (3, int(self.rows))]);
        let more = [vec![(6, text(self.writer))], self.more_footer].concat();
        let footer = footer(&self.schema, &[row_group], more);
        [b"PAR1", &*self.pages, &footer, &(footer.len() as u32).to_le_bytes(), b"PAR1"].concat()
    }
}
