import type { ParquetFile, ReadOptions } from '../base/types.js'
import type { Dataset } from '../dataset/types.js'
import type { Request } from './arguments.js'
import { describeDataset, explainDataset } from './commands/dataset.js'
import { explainRead } from './commands/explain.js'
import { describeFile } from './commands/meta.js'
import { describeRowType } from './commands/row-type.js'
import { formatRows } from './commands/rows.js'
import { describeSchema } from './commands/schema.js'
import { selectTail } from './commands/tail.js'
import { UsageError } from './failure.js'
import { FormulaGuard } from './formats/formula-guard.js'
import { openInput } from './input.js'
import { readKeyFile } from './key-file.js'
import type { Chunk } from './output/destination.js'
import { openDestination, refuseInputs } from './output/open.js'
import { toReadOptions } from './selection.js'
import { escapeControlsInLines } from './terminal/escape.js'
import { ProgressLine } from './terminal/progress.js'

/**
 * Carries a command's output to its destination, and leaves nothing behind if it fails. Returns any
 * warning.
 */
export async function run(request: Request): Promise<string | undefined> {
  refuseInputs(request.output, request.sources)
  const destination = openDestination(request.output)
  const progress = new ProgressLine()
  const stop = new AbortController()
  try {
    const { room } = destination
    if (room !== undefined && request.format === 'arrow')
      throw new UsageError('Arrow is binary, and the output is a terminal. Redirect or pipe it.')

    const reading = { signal: stop.signal, onProgress: progress.update }
    const decryption = request.keyFile === undefined ? undefined : readKeyFile(request.keyFile)
    const opening = { ...request.open, ...reading, decryption }
    const file = await openInput(request, opening)
    if ('files' in file)
      refuseInputs(
        request.output,
        file.files.map(({ path }) => path),
      )
    const guard = request.guardsFormulas ? new FormulaGuard() : undefined
    for await (const chunk of await produce(request, file, reading, guard, room)) {
      if (room === undefined) {
        await destination.write(chunk)
      } else {
        progress.end()
        await destination.write(escapeControlsInLines(Buffer.from(chunk).toString()))
      }
    }
    await destination.commit()
    return guard?.describe()
  } finally {
    stop.abort()
    progress.end()
    destination.discard()
  }
}

async function produce(
  request: Request,
  file: ParquetFile | Dataset,
  reading: ReadOptions,
  guard: FormulaGuard | undefined,
  room: number | undefined,
): Promise<Iterable<Chunk> | AsyncIterable<Chunk>> {
  const { command, isJson, format } = request
  if (request.isTypeScript) return [await describeRowType(file)]
  if (command === 'schema') return describeSchema(file.schema, isJson, room)
  if (command === 'meta' && 'files' in file)
    return [await describeDataset(file, reading, isJson, room)]
  // A column's metadata is decrypted only once its key, which may go by an id, has been asked for.
  if (command === 'meta' && request.keyFile)
    await file.explain({ limit: 0, signal: reading.signal })
  if (command === 'meta') return describeFile(file as ParquetFile, isJson, room)
  const options = { ...reading, ...toReadOptions(request.selection, file.schema) }
  const { filter, take } = options
  if (command === 'count') return [`${await file.count({ ...reading, filter, take })}\n`]
  if (command === 'explain' && 'files' in file)
    return [await explainDataset(file, options, isJson, room)]
  if (command === 'explain') return [await explainRead(file as ParquetFile, options, isJson, room)]
  const chosen = command === 'tail' ? await selectTail(file, options) : options
  return formatRows(file, chosen, format, guard, room)
}
