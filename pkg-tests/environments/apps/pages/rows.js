import { readRows } from 'marquetry/rows'

globalThis.result = readRows('/orders.parquet', { columns: ['id', 'city'] })
