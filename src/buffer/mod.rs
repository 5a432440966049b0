//! Containers that grow fallibly, and a cursor over bytes. Their layouts are Arrow's.
//! <https://arrow.apache.org/docs/format/Columnar.html>

mod bitmap;
mod bytes;
mod cursor;
mod validity;
mod values;

pub use bitmap::Bitmap;
pub use bytes::{Buffer, try_push};
pub use cursor::{Cursor, ENDS_EARLY};
pub use validity::Validity;
pub use values::{Layout, Values};
