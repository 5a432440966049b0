//! Modular encryption, without the cipher. Each page header, page body, index and so on is a
//! *module* of its own:
//!
//! ```text
//! length of the rest (4) | nonce (12) | ciphertext | tag (16, but none on a body under CTR)
//! ```
//!
//! A reader brings a module into its window like any other bytes, and then stops with a need for
//! the plaintext. With the need go hints of the modules after it, so that several are decrypted at
//! once. `src/js/file/decryption` has the keys, and refuses a module whose length or tag is wrong.
//!
//! <https://github.com/apache/parquet-format/blob/master/Encryption.md>

mod indexes;
mod metadata;
mod module;
mod pages;

pub use indexes::{Decrypted, decrypt_index, locate_bloom_filter};
pub use metadata::{ColumnCrypto, FileCrypto};
pub use module::{BLOOM_HEADER, COLUMN_INDEX, OFFSET_INDEX};
pub use pages::page_decryptor;
