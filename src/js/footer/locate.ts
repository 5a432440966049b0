import { throwIfAborted } from '../abort.js'
import { ParquetError } from '../error.js'
import type { Input } from '../source/input.js'
import { decodeLatin1, diagnose, HEAD_BYTES, startsAsParquet } from './diagnose.js'

/** The Thrift footer, without the trailer, and its position in the file. */
export interface StoredFooter {
  bytes: Uint8Array
  start: number
}

/** Most footers fit, so that one read opens the file. */
const TAIL_BYTES = 64 * 1024
const MAGIC_BYTES = 4
/** The footer's length and the magic. */
const TRAILER_BYTES = 8

export async function fetchFooter(
  input: Input,
  limit: number,
  signal: AbortSignal | undefined,
): Promise<StoredFooter> {
  const search = locateFooter(input.byteLength, limit)
  let step = search.next()
  while (!step.done) {
    throwIfAborted(signal)
    step = search.next(await readOnce(input, step.value))
  }
  return step.value
}

export function fetchFooterSync(input: Input, limit: number): StoredFooter {
  const search = locateFooter(input.byteLength, limit)
  let step = search.next()
  while (!step.done) step = search.next(readOnce(input, step.value) as Uint8Array)
  return step.value
}

type Range = [start: number, end: number]

function readOnce(input: Input, [start, end]: Range): Uint8Array | Promise<Uint8Array> {
  try {
    return start === end ? new Uint8Array() : input.read(start, end)
  } finally {
    input.release?.()
  }
}

/** Yields the ranges that it needs, and is sent their bytes. */
function* locateFooter(
  byteLength: number,
  limit: number,
): Generator<Range, StoredFooter, Uint8Array> {
  const headRange: Range = [0, Math.min(byteLength, HEAD_BYTES)]
  if (byteLength < MAGIC_BYTES + TRAILER_BYTES) throw diagnose(yield headRange, byteLength)

  const tailStart = Math.max(0, byteLength - TAIL_BYTES)
  const tail = yield [tailStart, byteLength]
  const magic = decodeLatin1(tail.subarray(-MAGIC_BYTES))
  if (magic === 'PARE') {
    throw new ParquetError(
      'ENCRYPTED',
      "The file's footer is encrypted, and marquetry cannot decrypt. Rewrite the file without encryption.",
    )
  }
  if (magic !== 'PAR1') throw diagnose(yield headRange, byteLength)

  const end = byteLength - TRAILER_BYTES
  const length = new DataView(tail.buffer, tail.byteOffset).getUint32(end - tailStart, true)
  const start = end - length
  if (start < MAGIC_BYTES) {
    const head = yield headRange
    if (!startsAsParquet(head)) throw diagnose(head, byteLength)
    throw new ParquetError(
      'CORRUPT',
      `The footer claims ${length} bytes, but the file has only ${byteLength}. Get a new copy of the file.`,
      { offset: end },
    )
  }
  if (length > limit) {
    throw new ParquetError(
      'LIMIT',
      `The footer has ${length} bytes, and the limit is ${limit}. Raise limits.footerBytes.`,
      { offset: start },
    )
  }
  // Reading the tail's share again costs less than joining two parts.
  const bytes =
    start < tailStart ? yield [start, end] : tail.subarray(start - tailStart, -TRAILER_BYTES)
  return { bytes, start }
}
