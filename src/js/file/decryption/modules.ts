// Answers a scan's needs for plaintext, on the calling thread or in a worker.

import { quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import type { Bytes } from '../../base/types.js'
import type { WasmScan } from '../../engine/bindings.js'
import type { Runtime } from '../../engine/runtime.js'
import { decryptModule, type FileCipher, type ImportedKey, type ModuleId } from './cipher.js'

/** All that a scan needs of a file's keys. It can be sent to a worker. */
export interface FileKeys extends FileCipher {
  /** By leaf, for the encrypted columns whose keys are at hand. */
  columns: Map<number, { path: string; key: ImportedKey }>
}

/** Gives the plaintext, a promise after which to ask again, or nothing if the need is of another kind. */
export type AnswerModule = () => Uint8Array | Promise<void> | undefined

/** A module that is being decrypted, or waits for its need. */
interface Pending extends ModuleId {
  position: number
  size: number
  plaintext?: Bytes | undefined
  /** Unset once it has settled. It never rejects. */
  arrival?: Promise<void> | undefined
}

/** An address, and the numbers of a `Pending`. */
const MODULE_LENGTH = 7
const POSITION = 2

const NAMES = [
  'The footer',
  "The chunk's metadata",
  'A page',
  'The dictionary',
  "A page's header",
  "The dictionary's header",
  'The column index',
  'The offset index',
  "The Bloom filter's header",
  'The Bloom filter',
]

export class ModuleDecryptor {
  /** A new object whenever it has gained a column, which tells that workers' copies are old. */
  keys: FileKeys

  constructor(keys: FileKeys) {
    this.keys = keys
  }

  /** For `WasmFooter.setDecrypted`. */
  flags(): Uint8Array {
    const columns = [...this.keys.columns.keys()]
    const flags = new Uint8Array(columns.reduce((most, column) => Math.max(most, column + 1), 0))
    for (const column of columns) flags[column] = 1
    return flags
  }

  serve(runtime: Runtime, scan: WasmScan): AnswerModule {
    const { keys } = this
    /** For each stage and column, by position. */
    const queues = new Map<string, Map<number, Pending>>()
    return () => {
      const numbers = scan.needModules?.()
      if (!numbers?.length) return undefined
      const [stage, , column] = scan.needConsumer()
      const queue = queues.get(`${stage} ${column}`) ?? new Map<number, Pending>()
      queues.set(`${stage} ${column}`, queue)
      const needed = enqueue(queue, keys, runtime, numbers, 0)
      // A reader goes forwards, so it has passed over these.
      for (const { position, rowGroup } of queue.values()) {
        if (position < needed.position || rowGroup !== needed.rowGroup) queue.delete(position)
      }
      for (let at = MODULE_LENGTH; at < numbers.length; at += MODULE_LENGTH) {
        // After a false length, a hint can have the needed module's place, and must not take it.
        if (numbers[at + POSITION] !== needed.position) enqueue(queue, keys, runtime, numbers, at)
      }
      if (needed.arrival) return needed.arrival
      // Not thrown: a stage that runs ahead must not fail the read before its turn.
      if (!needed.plaintext)
        return Promise.reject(
          moduleError(needed, keys.columns.get(needed.column)?.path ?? '', needed.position),
        )
      queue.delete(needed.position)
      return needed.plaintext
    }
  }
}

/** Starts on the module that `numbers` describe from `at` on, unless that is in the queue. */
function enqueue(
  queue: Map<number, Pending>,
  keys: FileKeys,
  runtime: Runtime,
  numbers: Float64Array,
  at: number,
): Pending {
  const [address = 0, size = 0, position = 0, type = 0, rowGroup = 0, column = 0, page = 0] =
    numbers.subarray(at, at + MODULE_LENGTH)
  const known = queue.get(position)
  const isOfChunk = known?.rowGroup === rowGroup && known.column === column
  if (isOfChunk && known.type === type && known.page === page && known.size === size) return known

  const pending: Pending = { type, rowGroup, column, page, position, size }
  const { key } = keys.columns.get(column) as { key: ImportedKey }
  const module = runtime.bytes().subarray(address, address + size) as Bytes
  pending.arrival = decryptModule(keys, key, pending, module).then((plaintext) => {
    pending.plaintext = plaintext
    pending.arrival = undefined
  })
  queue.set(position, pending)
  return pending
}

export function moduleError(
  { type, rowGroup }: ModuleId,
  column: string,
  offset?: number,
): ParquetError {
  return new ParquetError(
    'DECRYPTION',
    `In column ${quote(column)}, row group ${rowGroup}: ${NAMES[type]} does not decrypt. Check the column's key, or get a new copy of the file: it may have been changed.`,
    { column, rowGroup, offset },
  )
}
