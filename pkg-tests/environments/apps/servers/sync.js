import { writeFileSync } from 'node:fs'
import process from 'node:process'
import { readParquetSync } from 'marquetry/slim'

const [source, target] = process.argv.slice(2)
writeFileSync(target, readParquetSync(source))
