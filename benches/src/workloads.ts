export const DICTIONARY_WORKLOADS = [
  'dict-1k-required',
  'dict-1k-optional',
  'dict-1k-nulls-1pct',
  'dict-1k-nulls-50pct',
  'dict-100k-required',
  'dict-100k-optional',
]

/** Real data, from the package vega-datasets. make_workloads.py writes all the others. */
export const FLIGHTS = 'flights-3m'

export const WORKLOADS = [
  ...DICTIONARY_WORKLOADS,
  'trips-pyarrow-none',
  'trips-pyarrow-snappy',
  'trips-pyarrow-gzip',
  'trips-polars-zstd',
  'trips-duckdb-snappy',
  'delta-v2-lz4',
  'text-snappy',
  'text-zstd',
  'nested-snappy',
  'embeddings-snappy',
  FLIGHTS,
  'wide-footer',
]

/** Whether it counts in a mean: the twins would count twice, and wide-footer is all metadata. */
export function isDataWorkload(name: string): boolean {
  return !name.endsWith('-required') && name !== 'wide-footer'
}
