import { join, resolve } from 'node:path'
import { tableFromIPC } from '@uwdata/flechette'
import { buildPackage } from '../build/package.js'
import { escapeControls, formatCell, formatTable } from '../preview/text.js'
import { Failure } from '../system/log.js'
import { callerFolder, root } from '../system/paths.js'

/** @import { ParquetFile } from 'marquetry' */

const SAMPLE = join(root, 'samples/veneers.parquet')
const SHOWN_ROWS = 10

/** @param {string[]} args */
export default async function start(args) {
  if (args.length > 1)
    throw new Failure(`Expected at most one file, found ${args.length} arguments.`)
  const path = resolve(callerFolder, args[0] ?? SAMPLE)
  await buildPackage()
  const { init, openParquet, ParquetError } = await import('marquetry')
  try {
    await init()
    const started = performance.now()
    const file = await openParquet(path)
    const firstBatches = await readAll(file)
    const milliseconds = performance.now() - started

    console.log(`\n${escapeControls(path)}\n`)
    printSchema(file)
    printRows(file, firstBatches)
    console.log(`Read ${file.numRows.toLocaleString('en')} rows in ${milliseconds.toFixed(1)} ms.`)
    file.close()
  } catch (error) {
    if (!(error instanceof ParquetError)) throw error
    throw new Failure(`${error.code}: ${escapeControls(error.message)}`)
  }
}

/**
 * Decodes the whole file, and keeps only as many batches as the shown rows can need.
 * @param {ParquetFile} file
 */
async function readAll(file) {
  const kept = []
  for await (const batch of file.batches()) if (kept.length < SHOWN_ROWS) kept.push(batch)
  return kept
}

/** @param {ParquetFile} file */
function printSchema(file) {
  const rows = file.schema.map((field) => [field.name, field.type, field.nullable ? 'yes' : 'no'])
  console.log(`${formatTable(['column', 'type', 'nullable'], rows)}\n`)
}

/**
 * @param {ParquetFile} file
 * @param {Uint8Array[][]} batches
 */
function printRows(file, batches) {
  const rows = []
  for (const batch of batches) {
    if (rows.length === SHOWN_ROWS) break
    const table = tableFromIPC(batch, { useBigInt: true, useDate: true })
    for (let row = 0; row < table.numRows && rows.length < SHOWN_ROWS; row++) {
      rows.push(
        file.schema.map(({ type }, column) => formatCell(table.getChildAt(column).at(row), type)),
      )
    }
  }
  const names = file.schema.map((field) => field.name)
  console.log(`${formatTable(names, rows)}\n`)
}
