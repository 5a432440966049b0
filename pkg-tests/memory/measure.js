// Runs in a process of its own: node --expose-gc measure.js JOB PATH. It prints its figures as JSON.
import { readdirSync, readFileSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { setImmediate } from 'node:timers/promises'
import { tableFromIPC } from '@uwdata/flechette'
import { watchInstances } from '../support/instances.js'
import { importEntry } from '../support/package.js'

const instances = watchInstances()
const { init, openParquet, readParquet } = await importEntry('marquetry')
const [job, path] = process.argv.slice(2)
const wasmBytes = () => instances.reduce((sum, { memory }) => sum + memory.buffer.byteLength, 0)
const countHandles = () => readdirSync('/dev/fd').length

async function stream(source) {
  const before = process.memoryUsage.rss()
  let [rows, idSum, rssBytes, milliseconds] = [0, 0, 0, 0]
  const file = await openParquet(source)
  let start = performance.now()
  for await (const batch of file.batches()) {
    milliseconds += performance.now() - start
    const ids = tableFromIPC(batch, { useBigInt: true }).getChild('id').toArray()
    rows += ids.length
    idSum += new Uint32Array(ids.buffer, ids.byteOffset, 2 * ids.length).reduce((a, b) => a + b)
    rssBytes = Math.max(rssBytes, process.memoryUsage.rss() - before)
    globalThis.gc()
    start = performance.now()
  }
  return { rows, idSum, rssBytes, milliseconds }
}

async function streamSlowly() {
  const handle = await open(path)
  const slice = async (start, end) =>
    (await handle.read(new Uint8Array(end - start), 0, end - start, start)).buffer
  return stream({ byteLength: (await handle.stat()).size, slice }).finally(() => handle.close())
}

const options = { batchSize: 50, columns: ['id', 'text', 'user'], filter: { id: { $ne: 9 } } }
const ENDINGS = [
  (source) => readParquet(source, options),
  async (source) => {
    const file = await openParquet(source)
    for await (const _ of file.batches(options)) break
    file.close()
  },
  async (source) => (await openParquet(source)).batches(options).next(),
  async (source) => (await openParquet(source)).stream(options).getReader().read(),
  async (source) => {
    const controller = new AbortController()
    const aborting = { signal: controller.signal, onProgress: () => controller.abort() }
    const outcome = await readParquet(source, { ...options, ...aborting }).catch(({ name }) => name)
    if (outcome !== 'AbortError') throw new Error('The read was not aborted.')
  },
]

/** Wasm memory after each hundred reads, which end in all those ways. */
async function repeat() {
  const bytes = readFileSync(path)
  const slow = { byteLength: bytes.length, slice: async (start, end) => bytes.subarray(start, end) }
  const handles = countHandles()
  const sizes = []
  let leakedHandles = 0
  for (let count = 1; count <= 1100; count++) {
    await ENDINGS[count % ENDINGS.length](count % 2 ? path : slow)
    leakedHandles = Math.max(leakedHandles, countHandles() - handles)
    if (count % 20 === 0) {
      globalThis.gc()
      for (let turn = 0; turn < 5; turn++) await setImmediate()
    }
    if (count % 100 === 0) sizes.push(wasmBytes())
  }
  return { sizes, leakedHandles }
}

const JOBS = {
  stream: () => stream(path),
  streamSlowly,
  read: async () => ({ bytes: (await readParquet(path, { columns: ['id', 'fare'] })).length }),
  repeat,
}
await init()
console.log(JSON.stringify({ ...(await JOBS[job]()), wasmBytes: wasmBytes() }))
