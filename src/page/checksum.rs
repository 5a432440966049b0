//! The CRC-32 of a page.

/// gzip links these tables anyway.
#[cfg(feature = "gzip")]
pub fn crc32(bytes: &[u8]) -> u32 {
    zlib_rs::crc32::crc32(0, bytes)
}

/// Fills its tables on first use: as constants they would not compress, and add 8 kB to a download.
#[cfg(not(feature = "gzip"))]
pub fn crc32(bytes: &[u8]) -> u32 {
    use crc::{CRC_32_ISO_HDLC, Crc, Table};
    use once_cell::race::OnceBox;

    static TABLES: OnceBox<Crc<u32, Table<16>>> = OnceBox::new();
    let fill = || Crc::<u32, Table<16>>::new(core::hint::black_box(&CRC_32_ISO_HDLC)).into();
    TABLES.get_or_init(fill).checksum(bytes)
}
