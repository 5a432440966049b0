import { readFileSync, writeFileSync } from 'node:fs'
import { readParquetSync } from 'marquetry'

export * from './common.js'

writeFileSync('out.arrows', readParquetSync(readFileSync('in.parquet')))

// @ts-expect-error The DOM's types must not come with the package.
document.title
