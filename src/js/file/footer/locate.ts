import { throwIfAborted } from '../../base/abort.js'
import { joinBytes } from '../../base/bytes.js'
import { ParquetError } from '../../base/error.js'
import { type Input, type Range, type ReadContext, readCounted } from '../../source/input.js'
import { decodeLatin1, diagnose, HEAD_BYTES, startsAsParquet } from './diagnose.js'

export interface StoredFooter {
  /** The Thrift footer, without the trailer. */
  bytes: Uint8Array
  /** Its position, if the file's size is known. */
  start: number | undefined
  /** The end of the file, with whatever came before the footer in the same read. */
  tail: Uint8Array
  /** Whether `bytes` are an encrypted footer, after its FileCryptoMetaData. */
  isEncrypted: boolean
}

/** Holds the footer and the page index of most files, and is cheap where it does not. */
const TAIL_BYTES = 64 * 1024
/** A large file has a large footer. Where the size is known, the tail is this share of it. */
const TAIL_SHARE = 1 / 8192
const LONGEST_TAIL = 4 * 2 ** 20
const MAGIC_BYTES = 4
/** The footer's length and the magic. */
const TRAILER_BYTES = 8

/** A range, or so many bytes from the end. */
type Wanted = Range | number

export async function fetchFooter(
  input: Input,
  limit: number,
  context: ReadContext,
  hasKeys = false,
): Promise<StoredFooter> {
  const search = locateFooter(input, limit, hasKeys)
  let step = search.next()
  while (!step.done) {
    throwIfAborted(context.signal)
    step = search.next(await readOnce(input, step.value, context))
  }
  return step.value
}

export function fetchFooterSync(input: Input, limit: number, context: ReadContext): StoredFooter {
  const search = locateFooter(input, limit)
  let step = search.next()
  while (!step.done) step = search.next(readOnce(input, step.value, context) as Uint8Array)
  return step.value
}

function readOnce(
  input: Input,
  wanted: Wanted,
  context: ReadContext,
): Uint8Array | Promise<Uint8Array> {
  if (typeof wanted === 'number' && input.readTail) return input.readTail(wanted, context)
  const size = input.byteLength ?? 0
  const range =
    typeof wanted === 'number' ? { start: Math.max(0, size - wanted), end: size } : wanted
  try {
    return range.start === range.end ? new Uint8Array() : readCounted(input, range, context)
  } finally {
    input.release?.()
  }
}

/** Yields what it needs, and is sent the bytes. */
function* locateFooter(
  input: Input,
  limit: number,
  hasKeys = false,
): Generator<Wanted, StoredFooter, Uint8Array> {
  const share = Math.floor((input.byteLength ?? 0) * TAIL_SHARE)
  let tail = yield Math.min(Math.max(TAIL_BYTES, share), LONGEST_TAIL)
  const magic =
    tail.length < MAGIC_BYTES + TRAILER_BYTES ? '' : decodeLatin1(tail.subarray(-MAGIC_BYTES))
  const isEncrypted = magic === 'PARE'
  if (isEncrypted && !hasKeys) {
    throw new ParquetError(
      'ENCRYPTED',
      "The file's footer is encrypted. Give its key in the option decryption.",
    )
  }
  if (magic !== 'PAR1' && !isEncrypted)
    throw diagnose(yield* readHead(input, tail), input.byteLength ?? tail.length)

  const length = new DataView(tail.buffer, tail.byteOffset).getUint32(
    tail.length - TRAILER_BYTES,
    true,
  )
  const needed = length + TRAILER_BYTES
  const fits = (): boolean => needed + MAGIC_BYTES <= (input.byteLength ?? Number.POSITIVE_INFINITY)
  if (fits() && length > limit) {
    throw new ParquetError(
      'LIMIT',
      `The footer has ${length} bytes, and the limit is ${limit}. Raise limits.footerBytes.`,
    )
  }
  if (fits() && needed > tail.length) {
    const size = input.byteLength
    // Without a cost per byte, reading the tail's share again is cheaper than joining two parts.
    tail =
      size === undefined || !input.isSlow
        ? yield needed
        : joinBytes([yield { start: size - needed, end: size - tail.length }, tail])
  }
  const size = input.byteLength
  if (!fits()) {
    const head = yield* readHead(input, tail)
    if (!startsAsParquet(head)) throw diagnose(head, size ?? 0)
    throw new ParquetError(
      'CORRUPT',
      `The footer claims ${length} bytes, but the file has only ${size}. Get a new copy of the file.`,
      {
        offset: (size ?? 0) - TRAILER_BYTES,
      },
    )
  }
  return {
    bytes: tail.subarray(-needed, -TRAILER_BYTES),
    start: size === undefined ? undefined : size - needed,
    tail,
    isEncrypted,
  }
}

function* readHead(
  { byteLength }: Input,
  tail: Uint8Array,
): Generator<Wanted, Uint8Array, Uint8Array> {
  if (byteLength === tail.length) return tail.subarray(0, HEAD_BYTES)
  return yield { start: 0, end: Math.min(byteLength ?? HEAD_BYTES, HEAD_BYTES) }
}
