const { writeFileSync } = require('node:fs')
const { readParquetSync } = require('marquetry')

const [source, target] = process.argv.slice(2)
writeFileSync(target, readParquetSync(source))
