// Not a reader, but what no reader in wasm can avoid: it decompresses every page, and copies as
// many bytes as the output has into new buffers.
import { platform } from '../../../src/js/base/platform/platform.js'
import { BATCH_ROWS, type Emit, type Input, type Task } from '../task.js'
import { findCompressedPages } from './pages.js'

/** Gives the address of the page's bytes. */
type Decompress = (
  state: number,
  codec: number,
  start: number,
  length: number,
  size: number,
) => number

/** Of benches/floor. */
interface Exports {
  memory: WebAssembly.Memory
  create(fileLength: number, pageSize: number): number
  file(state: number): number
  decompress: Decompress
  decompress_by_crate: Decompress
}

type Decoder = 'decompress' | 'decompress_by_crate'

/** The source of every copy. It is small enough to stay in cache, as a fresh batch can. */
const BLOCK_BYTES = 256 * 1024

let compiled: WebAssembly.Module | undefined

// Each allocates as marquetry does, the fastest way that is known.
export const streamed = floor(BATCH_ROWS, platform.allocateDirty)
export const whole = floor(Number.POSITIVE_INFINITY, (length) => new Uint8Array(length))

export const ourPages = pagesOnly('decompress')
export const cratePages = pagesOnly('decompress_by_crate')

/** Gives a function that decompresses every page of the workload. */
async function load({ bytes, compile }: Input, decoder: Decoder): Promise<(emit?: Emit) => void> {
  compiled ??= await compile('floor')
  const wasm = (await WebAssembly.instantiate(compiled)).exports as unknown as Exports
  const pages = await findCompressedPages(bytes)
  const largest = pages.reduce((most, { size }) => Math.max(most, size), 0)
  const state = wasm.create(bytes.length, largest)
  new Uint8Array(wasm.memory.buffer).set(bytes, wasm.file(state))
  const decompress = wasm[decoder]

  let [address, written] = [0, 0]
  // Only a check pays for the view.
  const part = {
    get page() {
      return new Uint8Array(wasm.memory.buffer, address, written)
    },
  }
  return (emit) => {
    for (const { codec, start, length, size } of pages) {
      address = decompress(state, codec, start, length, size)
      written = size
      emit?.(part)
    }
  }
}

/** It times itself, so that a first call leaves out the search for the pages. */
function pagesOnly(decoder: Decoder): Task {
  return async (input) => {
    const decompressAll = await load(input, decoder)
    return (emit) => {
      const start = performance.now()
      decompressAll(emit)
      return performance.now() - start
    }
  }
}

function floor(rowsAtOnce: number, allocate: (length: number) => Uint8Array): Task {
  return async (input) => {
    const decompressAll = await load(input, 'decompress')
    const block = new Uint8Array(BLOCK_BYTES).fill(1)
    const batches = Math.max(1, Math.ceil(input.workload.rows / rowsAtOnce))

    return (emit) => {
      decompressAll()
      for (let batch = 0; batch < batches; batch++) {
        const stream = allocate(Math.ceil(input.workload.outputBytes / batches))
        for (let position = 0; position < stream.length; position += BLOCK_BYTES) {
          stream.set(block.subarray(0, stream.length - position), position)
        }
        emit({ stream })
      }
    }
  }
}
