use super::{Codec, Encoding, PhysicalType, Statistics};
use crate::error::{Result, ensure, fault};
use crate::thrift::{Reader, Wire};

/// The place of an index or a Bloom filter. A field is zero if the footer leaves it out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub offset: u64,
    pub length: u64,
}

impl Extent {
    pub fn is_present(self) -> bool {
        self.offset > 0
    }
}

/// A ColumnChunk and its ColumnMetaData.
#[derive(Clone, Default)]
pub struct ColumnChunk<'a> {
    pub physical: Option<PhysicalType>,
    pub codec: Codec,
    /// A bit for each encoding's id. Writers leave some out.
    encodings: u32,
    /// `num_values`, which counts each value, null and empty list.
    pub level_count: u64,
    pub uncompressed_size: u64,
    pub compressed_size: u64,
    data_page_offset: u64,
    pub dictionary_page_offset: u64,
    pub statistics: Option<Statistics<'a>>,
    /// At its `GeospatialStatistics`, which few reads need.
    pub geospatial: Option<Reader<'a>>,
    /// From `encoding_stats`: how many data pages use the dictionary, and how many do not.
    pub page_counts: Option<(usize, usize)>,
    pub bloom_filter: Extent,
    pub offset_index: Extent,
    pub column_index: Extent,
    is_external: bool,
    /// At the value of each of these two fields, which only an encrypted chunk has.
    pub crypto_metadata: Option<Reader<'a>>,
    pub encrypted_metadata: Option<Reader<'a>>,
    /// Whether it is encrypted, and its column is not among [`super::Footer::decrypted_columns`].
    pub lacks_key: bool,
}

impl<'a> ColumnChunk<'a> {
    pub(super) fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let mut chunk = Self::default();
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            match (id, wire) {
                (1, Wire::Binary) => chunk.is_external = !reader.binary()?.is_empty(),
                (3, Wire::Struct) => chunk.read_metadata(reader)?,
                (4, Wire::Int) => chunk.offset_index.offset = read_optional(reader)?,
                (5, Wire::Int) => chunk.offset_index.length = read_optional(reader)?,
                (6, Wire::Int) => chunk.column_index.offset = read_optional(reader)?,
                (7, Wire::Int) => chunk.column_index.length = read_optional(reader)?,
                (8, Wire::Struct) | (9, Wire::Binary) => {
                    let field = match id {
                        8 => &mut chunk.crypto_metadata,
                        _ => &mut chunk.encrypted_metadata,
                    };
                    (*field, chunk.lacks_key) = (Some(*reader), true);
                    reader.skip(wire)?;
                }
                _ => reader.skip(wire)?,
            }
        }
        Ok(chunk)
    }

    /// Takes the ColumnMetaData from its module, in the place of what the footer has in the clear.
    #[cold]
    pub(super) fn use_decrypted(&mut self) -> Result<()> {
        self.lacks_key = false;
        let Some(mut module) = self.encrypted_metadata else { return Ok(()) };
        let Self { offset_index, column_index, crypto_metadata, is_external, .. } = *self;
        *self =
            Self { offset_index, column_index, crypto_metadata, is_external, ..Self::default() };
        self.read_metadata(&mut Reader::new(module.binary()?, 0))
    }

    pub fn is_encrypted(&self) -> bool {
        cfg!(feature = "decryption") && self.crypto_metadata.is_some()
    }

    fn read_metadata(&mut self, reader: &mut Reader<'a>) -> Result<()> {
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            match (id, wire) {
                (1, Wire::Int) => self.physical = Some(PhysicalType::from_id(reader.size()?)?),
                (2, Wire::List) => {
                    for _ in 0..reader.list(Wire::Int)? {
                        self.encodings |= 1 << reader.size()?.min(31);
                    }
                }
                (4, Wire::Int) => self.codec = Codec(reader.size()?),
                (5, Wire::Int) => self.level_count = reader.long_size()?,
                (6, Wire::Int) => self.uncompressed_size = read_optional(reader)?,
                (7, Wire::Int) => self.compressed_size = reader.long_size()?,
                (9, Wire::Int) => self.data_page_offset = read_optional(reader)?,
                (11, Wire::Int) => self.dictionary_page_offset = read_optional(reader)?,
                (12, Wire::Struct) => self.statistics = Some(Statistics::read(reader)?),
                (13, Wire::List) => self.page_counts = read_page_counts(reader)?,
                (14, Wire::Int) => self.bloom_filter.offset = read_optional(reader)?,
                (15, Wire::Int) => self.bloom_filter.length = read_optional(reader)?,
                (17, Wire::Struct) => {
                    self.geospatial = Some(*reader);
                    reader.skip(wire)?;
                }
                _ => reader.skip(wire)?,
            }
        }
        Ok(())
    }

    /// Where the first page lies. Only its header tells whether that is a dictionary: Polars gives
    /// no dictionary offset, and some versions of parquet-mr give zero.
    pub fn start(&self) -> u64 {
        match (self.dictionary_page_offset, self.data_page_offset) {
            (0, data) => data,
            (dictionary, 0) => dictionary,
            (dictionary, data) => dictionary.min(data),
        }
    }

    /// The bytes before the first data page, as far as the footer tells.
    pub fn dictionary_size(&self) -> u64 {
        self.data_page_offset.saturating_sub(self.start())
    }

    pub fn has_dictionary(&self) -> bool {
        self.dictionary_size() > 0 || self.encodings().any(|encoding| encoding.is_dictionary())
    }

    pub fn encodings(&self) -> impl Iterator<Item = Encoding> {
        crate::kernel::bits::set_bits(self.encodings.into()).map(Encoding)
    }

    pub fn check_readable(&self, physical: PhysicalType) -> Result<()> {
        if self.lacks_key {
            return Err(fault!(
                Encrypted,
                "The column is encrypted. Give its key in the option decryption, or use only the other columns."
            ));
        }
        if self.is_external {
            return Err(fault!(
                Unsupported,
                "The column's data lies in another file, as in a _metadata summary. Read the data files."
            ));
        }
        ensure!(self.physical == Some(physical), "A column chunk's type is not the schema's.");
        Ok(())
    }
}

/// Some writers put -1 for what they do not know.
fn read_optional(reader: &mut Reader) -> Result<u64> {
    Ok(reader.i64()?.max(0) as u64)
}

fn read_page_counts(reader: &mut Reader) -> Result<Option<(usize, usize)>> {
    const DATA_PAGE_TYPES: [i64; 2] = [0, 3];
    let (mut dictionary, mut other) = (0usize, 0usize);
    for _ in 0..reader.list(Wire::Struct)? {
        let mut numbers = [0; 3];
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            match (id, wire) {
                (1..=3, Wire::Int) => numbers[id as usize - 1] = reader.i64()?,
                _ => reader.skip(wire)?,
            }
        }
        let [page_type, encoding, count] = numbers;
        if DATA_PAGE_TYPES.contains(&page_type) {
            let uses_dictionary = Encoding(encoding as usize).is_dictionary();
            let sum = if uses_dictionary { &mut dictionary } else { &mut other };
            *sum = sum.saturating_add(count as usize);
        }
    }
    Ok((dictionary > 0 || other > 0).then_some((dictionary, other)))
}
