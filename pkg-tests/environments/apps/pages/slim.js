import { readParquet } from 'marquetry/slim'

globalThis.result = readParquet('/orders.parquet')
