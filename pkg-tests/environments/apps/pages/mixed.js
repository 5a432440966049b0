import { readParquet } from 'marquetry'

globalThis.result = readParquet('/mixed.parquet')
