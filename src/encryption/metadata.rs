//! What a file says in the clear of its algorithm and its keys.

use crate::error::{Result, corrupt, fault};
use crate::format::Footer;
use crate::thrift::{Reader, Wire};
use core::ops::Range;

/// An EncryptionAlgorithm, and the metadata of the footer's key.
#[derive(Default)]
pub struct FileCrypto<'a> {
    /// Whether page bodies use AES-CTR.
    pub is_ctr: bool,
    pub aad_prefix: Option<&'a [u8]>,
    pub aad_file_unique: Option<&'a [u8]>,
    pub supply_aad_prefix: bool,
    pub key_metadata: &'a [u8],
    /// The end of the Thrift struct. The encrypted footer or the signature follows it.
    pub end: usize,
}

impl<'a> FileCrypto<'a> {
    /// Reads a FileCryptoMetaData if the footer is encrypted, and otherwise a FileMetaData, which
    /// has the same two fields under other ids. `None` is a file without encryption.
    #[inline(never)]
    pub fn parse(bytes: &'a [u8], is_footer_encrypted: bool) -> Result<Option<Self>> {
        let algorithm_id = if is_footer_encrypted { 1 } else { 8 };
        let reader = &mut Reader::new(bytes, 0);
        let (mut crypto, mut has_algorithm) = (Self::default(), false);
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            match (id.wrapping_sub(algorithm_id), wire) {
                (0, Wire::Struct) => {
                    has_algorithm = true;
                    crypto.read_algorithm(reader)?;
                }
                (1, Wire::Binary) => crypto.key_metadata = reader.binary()?,
                _ => reader.skip(wire)?,
            }
        }
        crypto.end = reader.position();
        Ok(has_algorithm.then_some(crypto))
    }

    fn read_algorithm(&mut self, reader: &mut Reader<'a>) -> Result<()> {
        let mut member = 0;
        if reader.field(&mut member)? != Some(Wire::Struct) || !(1..=2).contains(&member) {
            return Err(fault!(
                Unsupported,
                "The file's encryption algorithm is unknown. Write it with AES_GCM_V1 or AES_GCM_CTR_V1."
            ));
        }
        self.is_ctr = member == 2;
        let mut id = 0;
        while let Some(wire) = reader.field(&mut id)? {
            match (id, wire) {
                (1, Wire::Binary) => self.aad_prefix = Some(reader.binary()?),
                (2, Wire::Binary) => self.aad_file_unique = Some(reader.binary()?),
                (3, Wire::True) => self.supply_aad_prefix = true,
                _ => reader.skip(wire)?,
            }
        }
        reader.member().map(drop)
    }
}

/// A chunk's ColumnCryptoMetaData.
pub struct ColumnCrypto<'a> {
    /// Of the column's own key. `None` if it uses the footer's.
    pub key_metadata: Option<&'a [u8]>,
    /// Where the module with its ColumnMetaData lies in the footer, if it has one.
    pub metadata: Option<Range<usize>>,
}

impl<'a> ColumnCrypto<'a> {
    /// `None` for a chunk that is not encrypted.
    #[inline(never)]
    pub fn of(footer: &'a Footer, row_group: usize, column: usize) -> Result<Option<Self>> {
        let chunk = footer.chunk(row_group, column)?;
        let Some(mut reader) = chunk.crypto_metadata else { return Ok(None) };
        let mut member = 0;
        let key_metadata = match (reader.field(&mut member)?, member) {
            (Some(Wire::Struct), 1) => None,
            (Some(Wire::Struct), 2) => Some(read_key_metadata(&mut reader)?),
            _ => return Err(corrupt!("An encrypted column does not say which key it uses.")),
        };
        let metadata = chunk.encrypted_metadata.map(|mut reader| {
            let length = reader.binary()?.len();
            Ok(reader.position() - length..reader.position())
        });
        Ok(Some(Self { key_metadata, metadata: metadata.transpose()? }))
    }
}

fn read_key_metadata<'a>(reader: &mut Reader<'a>) -> Result<&'a [u8]> {
    let mut key_metadata: &[u8] = &[];
    let mut id = 0;
    while let Some(wire) = reader.field(&mut id)? {
        match (id, wire) {
            (2, Wire::Binary) => key_metadata = reader.binary()?,
            _ => reader.skip(wire)?,
        }
    }
    Ok(key_metadata)
}
