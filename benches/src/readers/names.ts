/** In the order of a table's columns. */
export const READERS = [
  'marquetry',
  'baseline',
  'scalar',
  'parquet-wasm',
  'parquet-wasm-ffi',
  'hyparquet',
  'arrow-rs',
  'pyarrow',
  'polars',
  'duckdb',
  'snap',
  'structured-zstd',
  'floor',
] as const

export type Reader = (typeof READERS)[number]

/** The builds of this project: an earlier one, and one without SIMD128. */
export const BUILDS = ['marquetry', 'baseline', 'scalar'] as const satisfies Reader[]

export type Build = (typeof BUILDS)[number]
