//! Messages of the Arrow IPC stream format. A message borrows its buffers, and copies none.

mod builder;
mod message;
mod schema;

pub use message::{Body, Message};
