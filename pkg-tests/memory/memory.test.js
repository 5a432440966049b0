import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { writeFiles, writeTallTrips } from '../support/files.js'

const MEASURE = fileURLToPath(new URL('measure.js', import.meta.url))
/** V8's optimising compiler takes tens of MiB once, whatever the file, and the amount varies. */
const UNOPTIMISED = '--liftoff-only'
const MIB = 2 ** 20
const { once, tenfold } = await writeTallTrips()
const inMib = (bytes) => `${(bytes / MIB).toFixed(1)} MiB`

async function measure(job, path, ...flags) {
  const args = ['--expose-gc', ...flags, MEASURE, job, path]
  const figures = JSON.parse((await promisify(execFile)(process.execPath, args)).stdout)
  assert.ok(figures.wasmBytes > 0, 'No instance was seen.')
  assert.ok(figures.wasmBytes <= 32 * MIB, `${inMib(figures.wasmBytes)} of wasm memory`)
  return figures
}

function assertTenfold(t, { rows, idSum, wasmBytes, rssBytes }) {
  t.diagnostic(`${inMib(wasmBytes)} of wasm memory, ${inMib(rssBytes)} more RSS`)
  assert.deepEqual([rows, idSum], [1e7, (10 * 999_999 * 1e6) / 2])
}

test('a row group of 10 million trips streams from a path in bounded memory', async (t) => {
  const [short, long] = [await measure('stream', once), await measure('stream', tenfold)]
  assertTenfold(t, long)
  assert.ok(long.rssBytes <= 96 * MIB)
  const [first, second] = [short, long].map(({ milliseconds }) => Math.round(milliseconds))
  t.diagnostic(`${second} ms, against ${first} ms for 1 million rows`)
})

test('a slow source adds only its prefetch and its cache', async (t) => {
  const figures = await measure('streamSlowly', tenfold, UNOPTIMISED)
  assertTenfold(t, figures)
  assert.ok(figures.rssBytes <= 160 * MIB)
})

test('read() keeps its result out of wasm memory', async (t) => {
  const { bytes, wasmBytes } = await measure('read', tenfold)
  t.diagnostic(`${inMib(wasmBytes)} of wasm memory`)
  assert.ok(bytes > 160e6)
})

test('1,000 reads that finish, are dropped or abort leave no memory and no handle', async (t) => {
  const { sizes, leakedHandles } = await measure('repeat', (await writeFiles('filters')).small)
  t.diagnostic(`wasm memory after each hundred: ${sizes.map(inMib).join(', ')}`)
  assert.equal(leakedHandles, 0)
  assert.ok(sizes.at(-1) - sizes[0] <= MIB / 4, String(sizes))
})
