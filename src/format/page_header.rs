use super::Encoding;
use crate::error::{Result, corrupt};
use crate::thrift::{Reader, Wire};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelLayout {
    /// The levels are compressed with the values.
    V1 { repetition: Encoding, definition: Encoding },
    /// The levels come first and are never compressed.
    V2 { repetition_bytes: usize, definition_bytes: usize, is_compressed: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageKind {
    Data(LevelLayout),
    Dictionary,
    /// An index page, or a type newer than this reader.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct PageHeader {
    pub kind: PageKind,
    /// Levels in a data page, and entries in a dictionary.
    pub count: usize,
    pub encoding: Encoding,
    pub header_size: usize,
    pub compressed_size: usize,
    pub uncompressed_size: usize,
    pub crc: Option<u32>,
}

/// The numbers of any of the three inner headers, by field id.
#[derive(Clone, Copy, Default)]
struct Details {
    numbers: [Option<i32>; 7],
    is_uncompressed: bool,
}

impl Details {
    fn read(reader: &mut Reader) -> Result<Self> {
        let mut details = Self::default();
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            match (id, wire) {
                (1..=6, Wire::Int) => details.numbers[id as usize] = Some(reader.i32()?),
                (7, Wire::False) => details.is_uncompressed = true,
                _ => reader.skip(wire)?,
            }
        }
        Ok(details)
    }

    fn get(&self, id: usize) -> Result<usize> {
        require(self.numbers[id])
    }
}

fn require(number: Option<i32>) -> Result<usize> {
    let size = number.and_then(|number| number.try_into().ok());
    size.ok_or(corrupt!("A page header lacks a count or size, or has a negative one."))
}

impl PageHeader {
    /// The stored size of the header and the body.
    pub fn page_size(&self) -> u64 {
        self.header_size as u64 + self.compressed_size as u64
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let reader = &mut Reader::new(bytes, 0);
        let mut numbers = [None; 5];
        let [mut v1, mut dictionary, mut v2] = [Details::default(); 3];
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            match (id, wire) {
                (1..=3, Wire::Int) => numbers[id as usize] = Some(reader.i32()?),
                (4, Wire::Int) => numbers[4] = Some(reader.i64()? as i32),
                (5, Wire::Struct) => v1 = Details::read(reader)?,
                (7, Wire::Struct) => dictionary = Details::read(reader)?,
                (8, Wire::Struct) => v2 = Details::read(reader)?,
                _ => reader.skip(wire)?,
            }
        }
        let [_, page_type, uncompressed_size, compressed_size, crc] = numbers;
        let (kind, count, encoding) = match require(page_type)? {
            0 => {
                let (definition, repetition) = (Encoding(v1.get(3)?), Encoding(v1.get(4)?));
                (PageKind::Data(LevelLayout::V1 { repetition, definition }), v1.get(1)?, v1.get(2)?)
            }
            2 => (PageKind::Dictionary, dictionary.get(1)?, dictionary.get(2)?),
            3 => {
                let levels = LevelLayout::V2 {
                    definition_bytes: v2.get(5)?,
                    repetition_bytes: v2.get(6)?,
                    is_compressed: !v2.is_uncompressed,
                };
                (PageKind::Data(levels), v2.get(1)?, v2.get(4)?)
            }
            _ => (PageKind::Other, 0, 0),
        };
        Ok(Self {
            kind,
            count,
            encoding: Encoding(encoding),
            header_size: reader.position(),
            compressed_size: require(compressed_size)?,
            uncompressed_size: require(uncompressed_size)?,
            crc: crc.map(|crc| crc as u32),
        })
    }
}
