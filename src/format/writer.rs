//! The known faults of the program that wrote a file, found from `created_by`.

type Version = [u32; 3];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Writer {
    /// A version that cannot be parsed counts as the oldest.
    ParquetMr(Version),
    ParquetCpp(Version),
    ParquetCppArrow(Version),
    Hyparquet,
    /// parquet-rs, DuckDB and Polars.
    Current,
    Fastparquet,
    #[default]
    Other,
}

impl Writer {
    /// Parses the form `parquet-mr version 1.8.0 (build abc)`.
    pub(super) fn parse(created_by: &[u8]) -> Self {
        let mut words = created_by.split(|&byte| byte == b' ');
        let name = words.next().unwrap_or_default();
        let mut version = [0; 3];
        if words.next() == Some(b"version") {
            let parts = words.next().unwrap_or_default().split(|&byte| byte == b'.');
            for (number, part) in version.iter_mut().zip(parts) {
                let digits = part.iter().take_while(|byte| byte.is_ascii_digit()).take(6);
                *number = digits.fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'));
            }
        }
        match name {
            b"parquet-mr" => Self::ParquetMr(version),
            b"fastparquet-python" => Self::Fastparquet,
            b"parquet-cpp" => Self::ParquetCpp(version),
            b"parquet-cpp-arrow" => Self::ParquetCppArrow(version),
            b"hyparquet" | b"hyparquet-writer" => Self::Hyparquet,
            b"parquet-rs" | b"DuckDB" | b"Polars" => Self::Current,
            _ => Self::Other,
        }
    }

    fn is_mr_before(self, fixed: Version) -> bool {
        matches!(self, Self::ParquetMr(version) if version < fixed)
    }

    /// A chunk's size leaves out the header of its dictionary page.
    pub fn understates_chunks(self) -> bool {
        self.is_mr_before([1, 2, 9])
    }

    /// Compressed v2 pages are flagged as uncompressed.
    pub fn misflags_compression(self) -> bool {
        matches!(self, Self::ParquetCpp(_))
    }

    /// Durations are stored as times of day, and so can be negative or longer than a day.
    pub fn stores_durations_as_times(self) -> bool {
        self == Self::Fastparquet
    }

    /// A DELTA_BYTE_ARRAY page can start with a prefix of the last value of the page before.
    pub fn chains_delta_pages(self) -> bool {
        self.is_mr_before([1, 8, 0])
    }

    /// The bounds of byte arrays come from buffers that were reused since.
    pub fn garbles_binary_bounds(self) -> bool {
        self.is_mr_before([1, 8, 0])
    }

    /// Bounds are in signed order whatever the type.
    pub fn orders_all_as_signed(self) -> bool {
        self.is_mr_before([1, 10, 0]) || matches!(self, Self::ParquetCpp(it) if it < [1, 3, 0])
    }

    pub fn garbles_int32_decimal_bounds(self) -> bool {
        self == Self::Hyparquet
    }

    /// Whether the offset index of a repeated column is believed: each page starts a row, and
    /// `first_row_index` counts rows.
    pub fn indexes_repeated_columns(self) -> bool {
        !matches!(self, Self::Hyparquet | Self::Fastparquet | Self::Other)
    }

    /// A wrong null count of zero would lose rows, so it takes a writer whose counts are known good.
    pub fn counts_every_null(self) -> bool {
        !self.undercounts_nulls()
            && !matches!(self, Self::Hyparquet | Self::Fastparquet | Self::Other)
    }

    pub fn undercounts_nulls(self) -> bool {
        match self {
            Self::ParquetCpp(_) => true,
            Self::ParquetCppArrow(version) => version < [6, 0, 0],
            _ => self.is_mr_before([1, 10, 0]),
        }
    }
}
