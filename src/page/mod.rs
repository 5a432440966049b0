//! From a column chunk's bytes to pages, with v1 and v2 reduced to one view.
//! <https://parquet.apache.org/docs/file-format/data-pages/>

mod pages;
mod view;
mod window;

pub use pages::{MIN_NEED_BYTES, PageContext, PageDecryptor, Pages};
pub use view::{DataPage, Section};
pub use window::{Module, Need, Stop, Window};
