export const DICTIONARY_WORKLOADS = [
  'dict-1k-required',
  'dict-1k-optional',
  'dict-1k-nulls-1pct',
  'dict-1k-nulls-50pct',
  'dict-100k-required',
  'dict-100k-optional',
]

export const TRIPS = 'trips-pyarrow-snappy'

/** Real data, from the package vega-datasets. */
export const FLIGHTS = 'flights-3m'

/** TPC-H's largest table, from tpchgen-cli. */
export const LINEITEM = 'tpch-lineitem'
export const LINEITEM_TENFOLD = 'tpch-lineitem-tenfold'

/** The files that every reader reads. make_workloads.py writes those not named above. */
export const READ_WORKLOADS = [
  ...DICTIONARY_WORKLOADS,
  'trips-pyarrow-none',
  TRIPS,
  'trips-pyarrow-gzip',
  'trips-polars-zstd',
  'trips-duckdb-snappy',
  'delta-v2-lz4',
  'text-snappy',
  'text-zstd',
  'nested-snappy',
  'embeddings-snappy',
  LINEITEM,
  FLIGHTS,
  'wide-footer',
]

/** Those in the means: the twins would count twice, and wide-footer is all metadata. */
export const DATA_WORKLOADS = READ_WORKLOADS.filter(
  (name) => !name.endsWith('-required') && name !== 'wide-footer',
)

/** Trips as a single row group. */
export const ONE_GROUP_WORKLOADS = ['one-group-snappy', 'one-group-zstd']

/** `TRIPS` under AES_GCM_V1 and AES_GCM_CTR_V1. */
export const ENCRYPTED_WORKLOADS = ['encrypted-gcm', 'encrypted-ctr']

/** One kind of Snappy page each. */
export const PAGE_WORKLOADS = [
  'pages-doubles',
  'pages-ids',
  'pages-timestamps',
  'pages-sorted-int32',
  'pages-runs',
  'pages-random',
  'pages-uuids',
  'pages-small-text',
]

/** The same polygons as GeoParquet with a covering, and as Parquet's GEOMETRY. */
export const POLYGON_WORKLOADS = ['polygons-covering', 'polygons-statistics']

/** From make_extra_workloads.py. */
export const EXTRA_WORKLOADS = [
  ...ONE_GROUP_WORKLOADS,
  ...ENCRYPTED_WORKLOADS,
  'fares',
  'fares-tenfold',
  'fares-part',
  ...PAGE_WORKLOADS,
  ...POLYGON_WORKLOADS,
]

export const WORKLOADS = [...READ_WORKLOADS, LINEITEM_TENFOLD, ...EXTRA_WORKLOADS]
