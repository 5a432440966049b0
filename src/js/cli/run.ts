import type { ParquetFile, ReadOptions } from '../base/types.js'
import { openParquet } from '../entries/index.js'
import type { Request } from './arguments.js'
import { describeFile } from './commands/meta.js'
import { formatRows } from './commands/rows.js'
import { describeSchema } from './commands/schema.js'
import { UsageError } from './failure.js'
import type { Chunk } from './output/destination.js'
import { openDestination } from './output/open.js'
import { toReadOptions } from './selection.js'
import { escapeControlsInLines } from './terminal/escape.js'
import { ProgressLine } from './terminal/progress.js'

/** Carries a command's output to its destination, and leaves nothing behind if it fails. */
export async function run(request: Request): Promise<void> {
  const destination = openDestination(request.output, request.source)
  const progress = new ProgressLine()
  const stop = new AbortController()
  try {
    const { room } = destination
    if (room !== undefined && request.format === 'arrow')
      throw new UsageError('Arrow is binary, and the output is a terminal. Redirect or pipe it.')

    const { signal } = stop
    const file = await openParquet(request.source, { ...request.open, signal })
    const reading = { signal, onProgress: progress.update }
    for await (const chunk of produce(request, file, reading, room)) {
      if (room === undefined) {
        await destination.write(chunk)
      } else {
        progress.end()
        await destination.write(escapeControlsInLines(chunk as string))
      }
    }
    await destination.commit()
  } finally {
    stop.abort()
    progress.end()
    destination.discard()
  }
}

function produce(
  request: Request,
  file: ParquetFile,
  reading: ReadOptions,
  room: number | undefined,
): Iterable<Chunk> | AsyncIterable<Chunk> {
  if (request.command === 'schema') return describeSchema(file.schema, request.isJson, room)
  if (request.command === 'meta') return describeFile(file, request.isJson, room)
  const options = { ...reading, ...toReadOptions(request.selection, file.schema) }
  return formatRows(file, options, request, room)
}
