//! The exports that the TypeScript layer calls. `src/js/engine/bindings.ts` gives their types.

mod blob;
mod codecs;
mod describe;
#[cfg(feature = "decryption")]
mod encryption;
mod failure;
mod fields;
mod footer;
mod object;
mod options;
mod scan;
