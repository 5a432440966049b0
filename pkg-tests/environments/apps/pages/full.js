import { readParquet } from 'marquetry'

globalThis.result = readParquet('/orders.parquet')
