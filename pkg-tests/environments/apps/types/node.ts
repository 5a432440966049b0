import { createReadStream, readFileSync, writeFileSync } from 'node:fs'
import { readParquet, readParquetSync } from 'marquetry'

export * from './common.js'

writeFileSync('out.arrows', readParquetSync(readFileSync('in.parquet')))
await readParquet(createReadStream('in.parquet'))

// @ts-expect-error The DOM's types must not come with the package.
document.title
