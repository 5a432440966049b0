import { readParquet } from 'marquetry/worker'

globalThis.result = readParquet('/orders.parquet', { workers: 2 })
