import { writeFileSync } from 'node:fs'
import process from 'node:process'
import { readParquet } from 'marquetry'

const [source, target] = process.argv.slice(2)
readParquet(source).then((ipc) => writeFileSync(target, ipc))
