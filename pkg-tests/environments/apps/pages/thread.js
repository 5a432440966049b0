import { readParquet } from 'marquetry'

readParquet('/orders.parquet').then(postMessage, (error) => postMessage(String(error)))
