#![allow(dead_code, reason = "each test binary uses a part")]

pub mod craft;
pub mod filter;
pub mod scan;
pub mod snappy;
#[allow(unused_imports, reason = "each test binary uses a part")]
pub mod zstd;
