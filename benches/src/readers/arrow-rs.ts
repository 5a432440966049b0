import { BATCH_ROWS, type Task } from '../task.js'

/** Of benches/arrow-rs. */
interface Exports {
  memory: WebAssembly.Memory
  allocate(length: number): number
  open(file: number, length: number, batchSize: number, keepDictionaries: boolean): number
  advance(scan: number, batches: number): number
  finish(scan: number): void
}

const ALL_BATCHES = 2 ** 31 - 1

let loaded: Exports | undefined

export const streamed = read(1, false)
export const whole = read(ALL_BATCHES, false)
export const keptStreamed = read(1, true)
export const keptWhole = read(ALL_BATCHES, true)

function read(batchesAtOnce: number, keepDictionaries: boolean): Task {
  return async ({ bytes, compile }) => {
    loaded ??= (await WebAssembly.instantiate(await compile('arrow-rs')))
      .exports as unknown as Exports
    const wasm = loaded
    return (emit) => {
      const file = wasm.allocate(bytes.length) >>> 0
      new Uint8Array(wasm.memory.buffer).set(bytes, file)
      const scan = wasm.open(file, bytes.length, BATCH_ROWS, keepDictionaries)
      for (;;) {
        const stream = joinSegments(wasm.memory, wasm.advance(scan, batchesAtOnce) >>> 0)
        if (stream.length === 0) break
        emit({ stream })
      }
      wasm.finish(scan)
    }
  }
}

function joinSegments({ buffer }: WebAssembly.Memory, table: number): Uint8Array {
  const words = new Uint32Array(buffer, table)
  const segments = Array.from(
    { length: words[0] as number },
    (_, index) => new Uint8Array(buffer, words[index * 2 + 1], words[index * 2 + 2]),
  )
  const joined = new Uint8Array(segments.reduce((sum, { length }) => sum + length, 0))
  let position = 0
  for (const segment of segments) {
    joined.set(segment, position)
    position += segment.length
  }
  return joined
}
