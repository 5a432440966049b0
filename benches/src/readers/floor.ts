// Not a reader, but what no reader in wasm can avoid: it decompresses every page, and copies as
// many bytes as the output has into new buffers.
import { platform } from '../../../src/js/base/platform/platform.js'
import { BATCH_ROWS, type Task } from '../task.js'
import { findCompressedPages } from './pages.js'

/** Of benches/floor. */
interface Exports {
  memory: WebAssembly.Memory
  allocate(length: number): number
  decompress(codec: number, input: number, length: number, output: number, room: number): number
}

/** The source of every copy. It is small enough to stay in cache, as a fresh batch can. */
const BLOCK_BYTES = 256 * 1024

let compiled: WebAssembly.Module | undefined

// Each allocates as marquetry does, the fastest way that is known.
export const streamed = floor(BATCH_ROWS, platform.allocateDirty)
export const whole = floor(Number.POSITIVE_INFINITY, (length) => new Uint8Array(length))

function floor(rowsAtOnce: number, allocate: (length: number) => Uint8Array): Task {
  return async ({ bytes, workload, compile }) => {
    compiled ??= await compile('floor')
    const wasm = (await WebAssembly.instantiate(compiled)).exports as unknown as Exports
    const pages = await findCompressedPages(bytes)
    const file = wasm.allocate(bytes.length)
    const output = wasm.allocate(pages.reduce((most, { size }) => Math.max(most, size), 0))
    new Uint8Array(wasm.memory.buffer).set(bytes, file)
    const block = new Uint8Array(BLOCK_BYTES).fill(1)
    const batches = Math.max(1, Math.ceil(workload.rows / rowsAtOnce))

    return (emit) => {
      for (const { codec, start, length, size } of pages) {
        const written = wasm.decompress(codec, file + start, length, output, size)
        if (written !== size) throw new Error(`A page gave ${written} bytes for ${size}.`)
      }
      for (let batch = 0; batch < batches; batch++) {
        const stream = allocate(Math.ceil(workload.outputBytes / batches))
        for (let position = 0; position < stream.length; position += BLOCK_BYTES) {
          stream.set(block.subarray(0, stream.length - position), position)
        }
        emit({ stream })
      }
    }
  }
}
