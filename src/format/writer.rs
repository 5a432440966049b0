//! What is believed from the program that wrote a file, which `created_by` names.
//!
//! Statistics and indexes are a writer's claims, and a false one loses rows. So nothing is believed
//! unless [`WRITERS`] says so. The faults named there have fixtures in `tests/fixtures`, or a link.

use claim::*;

/// The kinds of claim that can be believed, as bits.
pub mod claim {
    /// Bounds in the signed order of a physical integer: also of booleans, dates and times.
    pub const SIGNED: u32 = 1;
    /// Bounds of 32-bit and 64-bit unsigned integers, and of INT96 under its own column order.
    pub const UNSIGNED: u32 = 1 << 1;
    /// Bounds and NaN counts of floats.
    pub const FLOATS: u32 = 1 << 2;
    /// Bounds of strings and binary, but a maximum only if it has an exactness flag.
    pub const BYTES: u32 = 1 << 3;
    /// A maximum of strings and binary without that flag: it is whole, or was cut and rounded up.
    pub const UNFLAGGED_MAX: u32 = 1 << 4;
    /// Bounds of decimals in INT32 and INT64.
    pub const INT_DECIMALS: u32 = 1 << 5;
    /// Bounds of decimals in FIXED_LEN_BYTE_ARRAY.
    pub const FIXED_DECIMALS: u32 = 1 << 6;
    /// Bounds of decimals in BYTE_ARRAY.
    pub const VARIABLE_DECIMALS: u32 = 1 << 7;
    /// Null counts and null pages of columns under no list.
    pub const NULLS: u32 = 1 << 8;
    /// Null counts of columns under a list.
    pub const LIST_NULLS: u32 = 1 << 9;
    /// In a column index, what is believed in the footer.
    pub const COLUMN_INDEX: u32 = 1 << 10;
    /// The offset index of a column under a list: pages start at rows, and it counts rows.
    pub const LIST_OFFSET_INDEX: u32 = 1 << 11;
    pub const BLOOM_FILTER: u32 = 1 << 12;
}

// Faults to work round. The methods of `Writer` describe them.
const SHORT_CHUNKS: u32 = 1 << 16;
const MISFLAGGED_PAGES: u32 = 1 << 17;
const CHAINED_PAGES: u32 = 1 << 18;
const CATEGORY_ORDER: u32 = 1 << 19;

const INTEGERS: u32 = SIGNED | INT_DECIMALS;
const NUMBERS: u32 = INTEGERS | UNSIGNED | FLOATS;
const STRINGS: u32 = BYTES | UNFLAGGED_MAX;
const INDEXES: u32 = COLUMN_INDEX | BLOOM_FILTER;
/// All but BYTE_ARRAY decimals, which few programs write and arrow-rs still misorders.
const SOUND: u32 =
    NUMBERS | STRINGS | FIXED_DECIMALS | NULLS | LIST_NULLS | INDEXES | LIST_OFFSET_INDEX;
/// What column orders vouch for. Not decimals in byte arrays: Arrow C++, Polars, ClickHouse and
/// parquet-go have all declared the order and then compared the bytes as something else.
const VOUCHED: u32 = NUMBERS | BYTES | INDEXES;

/// Whether a row applies only to a footer with column orders. They tell old files from new where
/// there is no version, and a program from one that borrows its name.
const ORDERS: bool = true;
const ANY: bool = false;

type Version = [u16; 3];

/// The name, the first version, the footer, and what is believed. The first row that fits applies.
#[rustfmt::skip]
const WRITERS: &[(&str, Version, bool, u32)] = &[
    // There is no version 2. Velox has called itself 2.6.0.
    ("parquet-mr", [2, 0, 0], ORDERS, VOUCHED),
    ("parquet-mr", [1, 10, 0], ORDERS, SOUND | VARIABLE_DECIMALS),
    // Signed order for every type (PARQUET-686), NaN in bounds (PARQUET-1246), too few nulls.
    ("parquet-mr", [1, 8, 0], ANY, INTEGERS),
    ("parquet-mr", [1, 2, 9], ANY, INTEGERS | CHAINED_PAGES),
    ("parquet-mr", [0, 0, 0], ANY, INTEGERS | CHAINED_PAGES | SHORT_CHUNKS),
    // Trino computes its statistics with parquet-mr's classes.
    ("parquet-mr-trino", [0, 0, 0], ANY, NUMBERS | STRINGS | FIXED_DECIMALS | NULLS | BLOOM_FILTER),

    ("parquet-cpp-arrow", [26, 0, 0], ORDERS, SOUND),
    // Too few nulls in a list of structs: https://github.com/apache/arrow/issues/51097
    ("parquet-cpp-arrow", [11, 0, 0], ORDERS, SOUND & !LIST_NULLS),
    // Statistics of only the first part of a dictionary array of strings.
    ("parquet-cpp-arrow", [4, 0, 0], ORDERS, NUMBERS | FIXED_DECIMALS),
    // pyarrow up to 3.0: decimals as signed bytes (PARQUET-1655), and no nulls in dictionary arrays.
    ("parquet-cpp", [1, 4, 0], ANY, NUMBERS | STRINGS | MISFLAGGED_PAGES),
    ("parquet-cpp", [0, 0, 0], ANY, INTEGERS | MISFLAGGED_PAGES),

    // BYTE_ARRAY decimals as unsigned bytes: https://github.com/apache/arrow-rs/issues/11073
    ("parquet-rs", [48, 0, 0], ANY, SOUND),
    // Pages can start inside a row.
    ("parquet-rs", [18, 0, 0], ANY, SOUND & !LIST_OFFSET_INDEX),
    // Decimals and unsigned integers misordered: https://github.com/apache/arrow-rs/issues/1532
    ("parquet-rs", [5, 2, 0], ANY, INTEGERS | FLOATS | STRINGS),
    // Byte arrays ordered by length, NaN in bounds, and no nulls in a column of nothing else.
    ("parquet-rs", [0, 0, 0], ANY, INTEGERS),
    // It writes with parquet-rs, from version 48 on.
    ("datafusion", [33, 0, 0], ANY, SOUND),

    ("DuckDB", [0, 0, 0], ANY, SOUND),

    ("Polars (python)", [2, 1, 0], ORDERS, SOUND),
    // The bounds of a chunk leave out each page that has a NaN.
    ("Polars (python)", [2, 0, 0], ORDERS, SOUND & !FLOATS),
    // 0.20 and 1.x give no version. They also merge the pages' bounds of unsigned integers and
    // decimals in the wrong order, and count a chunk's nulls again for each page.
    ("Polars", [0, 0, 0], ORDERS, INTEGERS | STRINGS | COLUMN_INDEX | LIST_OFFSET_INDEX),
    // Earlier Polars. Too low a maximum: https://github.com/pola-rs/polars/issues/7842
    ("Arrow2", [0, 0, 0], ANY, 0),

    ("ClickHouse", [26, 5, 0], ORDERS, NUMBERS | STRINGS | FIXED_DECIMALS | NULLS | INDEXES),
    // Decimals as unsigned bytes, and empty bounds for a page of long strings:
    // https://github.com/ClickHouse/ClickHouse/issues/103039
    ("ClickHouse", [0, 0, 0], ORDERS, NUMBERS | STRINGS | NULLS | BLOOM_FILTER),

    ("impala", [3, 0, 0], ORDERS, VOUCHED | FIXED_DECIMALS | NULLS),
    // NaN in bounds: https://issues.apache.org/jira/browse/IMPALA-6527
    ("impala", [0, 0, 0], ANY, INTEGERS),

    // From 0.17. Without column orders it is unknown: maxima cut and not rounded up, UUIDs as text,
    // UTF-16 order, and decimals that are not scaled.
    ("hyparquet", [0, 0, 0], ORDERS, VOUCHED & !INT_DECIMALS | UNFLAGGED_MAX),
    ("fastparquet-python", [0, 0, 0], ANY, SIGNED | FLOATS | CATEGORY_ORDER),
    // These apply JavaScript's `<` to whatever was passed in, such as an integer as text.
    ("parquet.js", [0, 0, 0], ANY, 0),
    ("parquetjs", [0, 0, 0], ANY, 0),
    ("parquets", [0, 0, 0], ANY, 0),

    // Any other. That includes xitongsys/parquet-go and arrow-go, which share a name.
    ("", [0, 0, 0], ORDERS, VOUCHED),
    ("", [0, 0, 0], ANY, SIGNED),
];

/// A row of [`WRITERS`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Writer(u32);

impl Writer {
    /// `created_by` is like `parquet-mr version 1.8.0 (build abc)`, `ClickHouse v24.8.4.1-lts` or
    /// `@dsnp/parquetjs`. A missing version counts as the oldest.
    pub(super) fn identify(created_by: &[u8], has_column_orders: bool) -> Self {
        let first_word = words(created_by).next().unwrap_or_default();
        let scope = first_word.iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1);
        let (version, is_prerelease) = parse_version(created_by);
        let row = WRITERS.iter().find(|&&(name, since, needs_orders, _)| {
            let rest = created_by[scope..].strip_prefix(name.as_bytes());
            (name.is_empty() || matches!(rest, Some([] | [b' ', ..])))
                && (version > since || version == since && !is_prerelease)
                && (has_column_orders || !needs_orders)
        });
        Self(row.map_or(0, |row| row.3))
    }

    /// Whether any of these [`claim`]s is believed.
    pub fn is_believed(self, claims: u32) -> bool {
        self.0 & claims != 0
    }

    /// See [`LIST_OFFSET_INDEX`].
    pub fn indexes_repeated_columns(self) -> bool {
        self.is_believed(LIST_OFFSET_INDEX)
    }

    /// A chunk's size leaves out the header of its dictionary page.
    pub fn understates_chunks(self) -> bool {
        self.0 & SHORT_CHUNKS != 0
    }

    /// Compressed v2 pages are flagged as uncompressed.
    pub fn misflags_compression(self) -> bool {
        self.0 & MISFLAGGED_PAGES != 0
    }

    /// A DELTA_BYTE_ARRAY page can start with a prefix of the last value of the page before.
    pub fn chains_delta_pages(self) -> bool {
        self.0 & CHAINED_PAGES != 0
    }

    /// The bounds of a chunk with a dictionary are its first and last pandas category.
    pub fn orders_by_category(self) -> bool {
        self.0 & CATEGORY_ORDER != 0
    }
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b' ')
}

/// The first word like `1.8.0` or `v1.2`, and whether it has a suffix like `-SNAPSHOT`.
fn parse_version(created_by: &[u8]) -> (Version, bool) {
    let word = words(created_by)
        .take_while(|&word| word != b"(build")
        .map(|word| word.strip_prefix(b"v").unwrap_or(word))
        .find(|word| word.first().is_some_and(u8::is_ascii_digit));
    let (mut version, mut has_suffix) = ([0u16; 3], false);
    for (number, part) in version.iter_mut().zip(word.unwrap_or_default().split(|&it| it == b'.')) {
        for digit in part.iter().take_while(|byte| byte.is_ascii_digit()) {
            *number = number.saturating_mul(10).saturating_add((digit - b'0').into());
        }
        has_suffix |= !part.iter().all(u8::is_ascii_digit);
    }
    (version, has_suffix && version != [0; 3])
}
