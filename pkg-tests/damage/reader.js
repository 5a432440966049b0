// The child process that reads damaged files, and reports the outcome of each.
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { importEntry } from '../support/package.js'
import { prepareCases } from './cases.js'
import { ENTRIES } from './paths.js'

/** A few valid bytes can stand for billions of rows. The other limits keep their defaults. */
const LIMITS = { outputBytes: 8 * 2 ** 20 }
const MOST_BATCHES = 50
const CODES_FOR_DAMAGE =
  /^(NOT_PARQUET|TRUNCATED|CORRUPT|CHECKSUM|UNSUPPORTED|ENCRYPTED|LIMIT|OUT_OF_RANGE)$/

const [task] = await once(process, 'message')
const { wasmPath, module, paths, goodPath, gzipPath, first, count } = task
const { init, openParquet, readParquetSync, ParquetError } = await importEntry(ENTRIES[module])
const { readRows } = await importEntry('marquetry/rows')
const send = (message) => new Promise((resolve) => process.send(message, resolve))

const countRows = (file, options) => (options?.filter ? undefined : file.numRows)

/** The first batches as one stream, and the rows that it must have if those are all. */
async function readBatches(file, options) {
  const messages = []
  let [batches, bytes] = [0, 0]
  for await (const batch of file.batches(options)) {
    messages.push(...batch.slice(batches === 0 ? 0 : 1))
    bytes += batch.at(-1).length
    if (++batches === MOST_BATCHES || bytes > LIMITS.outputBytes) {
      return { output: Buffer.concat(messages) }
    }
  }
  const output = batches === 0 ? await file.read(options) : Buffer.concat(messages)
  return { output, rows: countRows(file, options) }
}

function inspectFooter(file) {
  structuredClone([file.schema, file.metadata])
  for (const index of file.metadata.rowGroups.keys()) file.columnChunks(index)
}

async function attempt({ bytes, options, way }) {
  let file
  try {
    file = await openParquet(bytes, { limits: LIMITS })
    if (way === 'rows') await readRows(file, { ...options, limits: LIMITS })
    if (way !== 'batches')
      return { output: await file.read(options), rows: countRows(file, options) }
    inspectFooter(file)
    return await readBatches(file, options)
  } catch (error) {
    // Damage to the schema can take away the filter's column.
    const lacksColumn =
      options?.filter && /^Unknown column|needs a geometry column/.test(error.message)
    const isCoded =
      error instanceof ParquetError && (CODES_FOR_DAMAGE.test(error.code) || lacksColumn)
    // Nothing in these small files can justify running into the cap on memory.
    if (isCoded && !/out of memory/.test(error.message)) return { code: error.code }
    return { fault: `${error.code}: ${error.cause?.stack ?? error.stack}` }
  } finally {
    file?.close()
  }
}

await init(readFileSync(wasmPath))
const makeCase = prepareCases(paths, module)
const good = readFileSync(goodPath)
const goodOutput = readParquetSync(good)

for (let number = first; number < first + count; number++) {
  const outcome = await attempt(makeCase(number))
  if (Buffer.compare(readParquetSync(good), goodOutput) !== 0) {
    outcome.fault = 'A good file reads differently afterwards.'
  }
  await send({ number, ...outcome })
}
const { code: gzipCode } = await attempt({ bytes: readFileSync(gzipPath), way: 'read' })
await send({ goodOutput: readParquetSync(good), gzipCode })
process.disconnect()
