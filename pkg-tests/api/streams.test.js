// Sources that are read once and held, and the signal that a ByteSource gets.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createReadStream, readFileSync } from 'node:fs'
import { PassThrough } from 'node:stream'
import { test } from 'node:test'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { importEntry } from '../support/package.js'

const names = ['marquetry', 'marquetry/slim', 'marquetry/worker']
const entries = await Promise.all(names.map(importEntry))
const [{ openParquet, readParquet, readParquetSync }] = entries
const { readRows } = await importEntry('marquetry/rows')
const { orders, large } = await writeFiles('basics')
const bytes = new Uint8Array(readFileSync(orders))
const headers = { 'content-length': bytes.length }

async function* refillOneBuffer() {
  const buffer = new Uint8Array(1001)
  for (let at = 0; at < bytes.length; at += buffer.length) {
    const part = bytes.subarray(at, at + buffer.length)
    buffer.set(part)
    yield buffer.subarray(0, part.length)
  }
}

const STREAMS = {
  'a Response': () => new Response(bytes, { headers }),
  'a Response that understates its length': () =>
    new Response(bytes, { headers: { 'content-length': 5 } }),
  'a Response without a body stream': () => ({
    ok: true,
    headers: new Headers(),
    arrayBuffer: async () => bytes.buffer,
  }),
  'a ReadableStream': () => new Blob([bytes]).stream(),
  'a Node stream': () => createReadStream(orders, { highWaterMark: 4096 }),
  'a generator that reuses its buffer': refillOneBuffer,
}

for (const [name, open] of Object.entries(STREAMS)) {
  test(`every entry reads ${name}, and readParquetSync says why it cannot`, async () => {
    for (const entry of entries) await assertReadsAs(await entry.readParquet(open()), orders)
    const file = await openParquet(open())
    assert.deepEqual([file.metadata.byteLength, file.metadata.downloaded], [bytes.length, true])
    for (const _ of [1, 2]) await assertReadsAs(await file.read(), orders)
    assert.equal((await readRows(open())).length, 5000)
    const source = open()
    assert.throws(() => readParquetSync(source), parquetError('INVALID_OPTION', /cannot wait/))
    await assertReadsAs(await readParquet(source), orders)
  })
}

test('progress counts the bytes as they come, and then the rows', async () => {
  for (const read of [readParquet, readRows]) {
    const reports = []
    const response = new Response(createReadStream(orders, { highWaterMark: 4096 }), { headers })
    await read(response, { onProgress: (report) => reports.push(report) })
    assert.deepEqual(reports[0], { rows: 0, bytes: 4096, requests: 0, totalBytes: bytes.length })
    assert.deepEqual([reports.at(-1).rows, reports.at(-1).bytes], [5000, bytes.length])
    assert.ok(reports.every((report, at) => at === 0 || report.bytes >= reports[at - 1].bytes))
  }
})

test('each way that a stream can be wrong has its code', async () => {
  const cause = new Error('unplugged')
  const used = new Response(bytes)
  await used.arrayBuffer()
  const locked = new Blob([bytes]).stream()
  locked.getReader()
  const ended = createReadStream(orders).resume()
  await once(ended, 'end')
  const part = { status: 206, headers: { 'content-range': 'bytes 5-9/10' } }
  const cases = [
    [new Response(bytes, { status: 404 }), 'IO', /status 404/, { status: 404 }],
    [new Response(bytes, part), 'IO', /whole file/],
    [new Response(bytes, { headers: { 'content-length': 2 ** 31 } }), 'LIMIT', /2147483648/],
    [new Response(bytes.subarray(0, 1000)), 'TRUNCATED', /./],
    ...[used, locked, ended].map((source) => [source, 'INVALID_OPTION', /read already/]),
    [createReadStream(orders, 'latin1'), 'INVALID_OPTION', /chunk.*bytes; found "PAR1/],
    [new ReadableStream({ pull: (stream) => stream.error(cause) }), 'IO', /unplugged/, { cause }],
  ]
  for (const [source, ...expected] of cases)
    await assert.rejects(readParquet(source), parquetError(...expected))
  await assert.rejects(readRows(createReadStream(`${orders}.no`)), parquetError('IO', /ENOENT/))
})

test('an abort ends a stream that has stalled, or that never waits', async () => {
  const ends = []
  const web = new ReadableStream({ cancel: () => ends.push('web') })
  const node = new PassThrough().on('close', () => ends.push('node'))
  async function* spin() {
    try {
      for (;;) yield new Uint8Array()
    } finally {
      ends.push('generator')
    }
  }
  for (const source of [web, node, spin()]) {
    const controller = new AbortController()
    setTimeout(() => controller.abort(new Error('enough')), 5)
    await assert.rejects(readParquet(source, { signal: controller.signal }), /enough/)
    await new Promise((resolve) => setTimeout(resolve, 5))
  }
  assert.deepEqual(ends, ['web', 'node', 'generator'])
})

test('a ByteSource is told when its bytes are no longer wanted', async () => {
  const content = readFileSync(large)
  const controller = new AbortController()
  const signals = []
  const slice = (start, end, { signal }) => {
    if (signals.push(signal) === 1) return content.subarray(start, end)
    setTimeout(() => controller.abort())
    return new Promise(() => {})
  }
  const file = await openParquet({ byteLength: content.length, slice })
  await assert.rejects(file.read({ signal: controller.signal }), { name: 'AbortError' })
  const [footer, ...data] = signals.map(({ aborted }) => aborted)
  assert.deepEqual([footer, new Set(data)], [false, new Set([true])])
})

test('a source with another use for a third argument still reads', async () => {
  const cut = (start, end, type = '') => type.trim() || bytes.subarray(start, end)
  const decode = (start, end, encoding) => (encoding ? 'text' : bytes.subarray(start, end))
  const blobLike = {
    size: bytes.length,
    arrayBuffer: async () => bytes.buffer,
    slice: (...range) => new Blob([cut(...range)]),
  }
  await assertReadsAs(await readParquet(blobLike), orders)
  for (const slice of [cut, decode, async (...range) => cut(...range)])
    await assertReadsAs(await readParquet({ byteLength: bytes.length, slice }), orders)
  await assertReadsAs(readParquetSync({ byteLength: bytes.length, slice: cut }), orders)
})
