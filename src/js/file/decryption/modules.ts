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

/** A module that a scan needs, or hints at. Its bytes lie at `address` in wasm's memory. */
interface Located extends ModuleId {
  address: number
  size: number
  /** In the file. */
  position: number
}

/** A module that is being decrypted, or waits for its need. */
interface Pending extends Located {
  plaintext?: Bytes | undefined
  /** Unset once it has settled. It never rejects. */
  arrival?: Promise<void> | undefined
}

/** As `list_modules` in src/wasm/encryption.rs gives them. */
const NUMBERS_PER_MODULE = 7

/** By module type. */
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
      const [first, ...hints] = listModules(scan)
      if (!first) return undefined
      const [stage, , column] = scan.needConsumer()
      const queue = queues.get(`${stage} ${column}`) ?? new Map<number, Pending>()
      queues.set(`${stage} ${column}`, queue)
      const needed = enqueue(queue, keys, runtime, first)
      // A reader goes forwards, so it has passed over these.
      for (const { position, rowGroup } of queue.values()) {
        if (position < needed.position || rowGroup !== needed.rowGroup) queue.delete(position)
      }
      for (const hint of hints) {
        // After a false length, a hint can have the needed module's place, and must not take it.
        if (hint.position !== needed.position) enqueue(queue, keys, runtime, hint)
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

/** The module that the scan needs, if any, and then its hints. */
function listModules(scan: WasmScan): Located[] {
  const numbers = scan.needModules?.() ?? new Float64Array()
  const modules: Located[] = []
  for (let at = 0; at < numbers.length; at += NUMBERS_PER_MODULE) {
    const [address = 0, size = 0, position = 0, type = 0, rowGroup = 0, column = 0, page = 0] =
      numbers.subarray(at, at + NUMBERS_PER_MODULE)
    modules.push({ address, size, position, type, rowGroup, column, page })
  }
  return modules
}

/** Starts on a module, unless it is in the queue. */
function enqueue(
  queue: Map<number, Pending>,
  keys: FileKeys,
  runtime: Runtime,
  pending: Pending,
): Pending {
  const { address, size, position, type, rowGroup, column, page } = pending
  const known = queue.get(position)
  const isOfChunk = known?.rowGroup === rowGroup && known.column === column
  if (isOfChunk && known.type === type && known.page === page && known.size === size) return known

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
