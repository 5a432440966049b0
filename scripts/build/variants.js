/**
 * One build of the crate as a wasm module.
 * @typedef {object} Variant
 * @property {string} name
 * @property {string} folder Cargo's, in target/modules/. Variants that share one are built in turn, and compile their dependencies once.
 * @property {string[]} features Cargo features, in place of the crate's default ones.
 * @property {string[]} rustflags Added after those of .cargo/config.toml.
 * @property {string[]} crateFlags For this crate and the link, and not for the codecs' crates.
 * @property {boolean} [favoursSize] Whether all but the hottest code is made as small as it can be.
 * @property {string} [wasm] The whole module's path in dist/.
 * @property {string[]} [sides] The side modules of sides.js that it is split into, besides a core.
 * @property {string} [prefix] Of the paths of those parts.
 * @property {string} [glue] The name of its glue in src/js/engine/generated/.
 * @property {string} [embedded] The name of its copy as a script, in src/js/engine/generated/ and dist/.
 */

const CORE_FEATURES = [
  'bindings',
  'decryption',
  'geometry',
  'lz4',
  'snappy-fast',
  'sort',
  'zstd-fast',
]

/** @type {Variant[]} */
export const variants = [
  {
    name: 'full',
    folder: 'full',
    features: [...CORE_FEATURES, 'brotli', 'gzip'],
    rustflags: [],
    crateFlags: [],
    wasm: 'marquetry.wasm',
    glue: 'glue',
  },
  {
    name: 'core',
    folder: 'full',
    features: CORE_FEATURES,
    rustflags: [],
    crateFlags: [],
    sides: ['decryption', 'filter', 'geometry', 'order'],
    prefix: 'marquetry',
    glue: 'glue',
    embedded: 'embedded',
  },
  {
    name: 'slim',
    folder: 'slim',
    features: ['bindings', 'lz4', 'snappy', 'zstd'],
    rustflags: [],
    crateFlags: ['-Copt-level=s'],
    favoursSize: true,
    wasm: 'marquetry-slim.wasm',
    sides: ['filter', 'order'],
    prefix: 'marquetry-slim',
    glue: 'glue-slim',
    embedded: 'embedded-slim',
  },
  ...['gzip', 'brotli'].map((codec) => ({
    name: codec,
    folder: 'slim',
    features: ['codec-module', codec],
    rustflags: [],
    crateFlags: [],
    wasm: `marquetry-${codec}.wasm`,
    embedded: `embedded-${codec}`,
  })),
]

/** The path in dist/ of every module. */
export const wasmFiles = variants.flatMap(({ wasm, sides, prefix }) => [
  ...(wasm ? [wasm] : []),
  ...(sides ? ['core', ...sides] : []).map((part) => `${prefix}-${part}.wasm`),
])
