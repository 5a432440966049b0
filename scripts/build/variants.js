/**
 * One build of the crate as a wasm module.
 * @typedef {object} Variant
 * @property {string} name
 * @property {string[]} [features] Cargo features, in place of the crate's default ones.
 * @property {string[]} rustflags Added after those of .cargo/config.toml.
 * @property {string[]} crateFlags For this crate and the link, and not for the codecs' crates.
 * @property {string} wasm The module's path in dist/.
 * @property {string} glue The name of its glue in src/js/engine/generated/.
 * @property {string} embedded The name of its copy as a script, in src/js/engine/generated/ and dist/.
 */

/** @type {Variant[]} */
export const variants = [
  {
    name: 'full',
    features: ['bindings', 'brotli', 'gzip', 'lz4', 'snappy', 'zstd-fast'],
    rustflags: [],
    crateFlags: [],
    wasm: 'marquetry.wasm',
    glue: 'glue',
    embedded: 'embedded',
  },
  {
    name: 'slim',
    features: ['bindings', 'lz4', 'snappy', 'zstd'],
    rustflags: [],
    crateFlags: ['-Copt-level=s'],
    wasm: 'marquetry-slim.wasm',
    glue: 'glue-slim',
    embedded: 'embedded-slim',
  },
]
