// The ways in which every file must read right.
import { reexporters } from '../support/consumers.js'
import { assertReadsAs } from '../support/oracle.js'
import { collect, joinBatches } from '../support/outputs.js'

const OUTPUTS = {
  read: (file, options) => file.read(options),
  stream: (file, options) => collect(file.stream(options)),
  async batches(file, options) {
    const batches = await collect(file.batches(options))
    return file.numRows === 0 && batches.length === 0 ? file.read(options) : joinBatches(batches)
  },
}

export const FEW_WAYS = [
  ['read', {}],
  ['read', { dictionary: true, batchSize: 499 }],
  ['batches', { dictionary: true, batchSize: 211 }],
]

export const ALL_WAYS = [
  ['read', {}],
  ['read', { batchSize: 1 }],
  ['stream', { batchSize: 7 }],
  ['batches', { batchSize: 997 }],
  ['read', { dictionary: true }],
  ['batches', { dictionary: true, batchSize: 1 }],
  ['read', { dictionary: true, batchSize: 7 }],
  ['stream', { dictionary: true, batchSize: 997 }],
]

/** `expected` is the oracle's path and options, and `options` go to every read. */
export async function assertReadsInWays(file, ways, { path, ...expected }, options = {}) {
  for (const [output, way] of ways) {
    const ipc = await OUTPUTS[output](file, { ...options, ...way })
    await assertReadsAs(ipc, path, { ...options, ...way, ...expected, output })
  }
}

/** Small batches make many dictionaries, which both libraries mishandle unless they are merged. */
export async function assertSurvivesReexport(file, { path, ...expected }, options = {}) {
  const merged = { ...options, dictionary: true, batchSize: 997 }
  const ipc = await file.read(merged)
  for (const [library, reexport] of Object.entries(reexporters)) {
    await assertReadsAs(reexport(ipc), path, { ...merged, ...expected, valuesOnly: true, library })
  }
}
