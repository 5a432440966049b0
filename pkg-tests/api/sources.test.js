import assert from 'node:assert/strict'
import { copyFileSync, mkdtempSync, openAsBlob, readFileSync, rmSync } from 'node:fs'
import { join, relative } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { consumerFolder, importEntry } from '../support/package.js'
import { assertOnlyColumnWasRead } from '../support/ranges.js'
import { slowSource } from '../support/sources.js'

const { openParquet, readParquet, readParquetSync } = await importEntry('marquetry')
const { orders, large } = await writeFiles('basics')
const bytes = new Uint8Array(readFileSync(orders))

function place(buffer, offset) {
  const view = new Uint8Array(buffer, offset, bytes.length)
  view.set(bytes)
  return view
}

const IMMEDIATE = {
  'a Uint8Array': bytes,
  'a Buffer': Buffer.from(bytes),
  'a view at an odd offset': place(new ArrayBuffer(bytes.length + 20), 3),
  'a view of shared memory': place(new SharedArrayBuffer(bytes.length), 0),
  'an ArrayBuffer': bytes.buffer,
  'a path': orders,
  'a relative path': relative(process.cwd(), orders),
  'a file: URL': pathToFileURL(orders),
  'a ByteSource of views': { byteLength: bytes.length, slice: (a, b) => bytes.subarray(a, b) },
  'a ByteSource of buffers': {
    byteLength: bytes.length,
    slice: (a, b) => bytes.buffer.slice(a, b),
  },
}
const DELAYED = {
  'a Blob': new Blob([bytes.subarray(0, 1001), bytes.subarray(1001)]),
  'a Blob on disk': await openAsBlob(orders),
  'an asynchronous ByteSource': slowSource(orders),
}

for (const [name, source] of Object.entries({ ...IMMEDIATE, ...DELAYED })) {
  test(`readParquet and openParquet read ${name}`, async () => {
    await assertReadsAs(await readParquet(source), orders)
    await assertReadsAs(await (await openParquet(source)).read(), orders)
  })
}

for (const [name, source] of Object.entries(IMMEDIATE)) {
  test(`readParquetSync reads ${name}`, () => assertReadsAs(readParquetSync(source), orders))
}

for (const [name, source] of Object.entries(DELAYED)) {
  test(`readParquetSync refuses ${name}, and names readParquet`, () => {
    assert.throws(() => readParquetSync(source), parquetError('INVALID_OPTION', /readParquet\(\)/))
  })
}

test('a read leaves its input as it was', async () => {
  await readParquet(bytes)
  assert.ok(readFileSync(orders).equals(bytes))
})

test('a source is asked only for the footer and the selected column', async () => {
  const source = slowSource(large)
  await assertReadsAs(await readParquet(source, { columns: ['b'] }), large, { columns: ['b'] })
  await assertOnlyColumnWasRead(source.ranges, large, 'b')
})

test('opening takes one read', async () => {
  const source = slowSource(large)
  await openParquet(source)
  assert.equal(source.ranges.length, 1)
})

test('what is no source is INVALID_OPTION', async () => {
  const negative = { byteLength: -1, slice() {} }
  for (const source of [undefined, null, 5, '', {}, [1], Promise.resolve(bytes), negative]) {
    await assert.rejects(readParquet(source), parquetError('INVALID_OPTION', /source/))
  }
})

test('a missing file is IO', () =>
  assert.rejects(readParquet(`${orders}.missing`), parquetError('IO', /no such file/)))

test("a source's failure is IO with its cause, and the file reads once it is over", async () => {
  const source = slowSource(large)
  const file = await openParquet(source)
  const { slice } = source
  const cause = new Error('unplugged')
  const throwing = () => {
    throw cause
  }
  for (source.slice of [() => Promise.reject(cause), throwing]) {
    await assert.rejects(file.read(), parquetError('IO', /unplugged/, { cause }))
  }
  source.slice = slice
  await assertReadsAs(await file.read(), large)
})

test('a slice of the wrong length is IO', async () => {
  const source = { byteLength: bytes.length, slice: (a, b) => bytes.subarray(a, b - 1) }
  await assert.rejects(readParquet(source), parquetError('IO', /Expected \d+ bytes/))
})

test('a file that is replaced or removed while open is FILE_CHANGED', async () => {
  const path = join(mkdtempSync(join(consumerFolder, 'scratch-')), 'changing.parquet')
  copyFileSync(large, path)
  const file = await openParquet(path)
  copyFileSync(orders, path)
  await assert.rejects(file.read(), parquetError('FILE_CHANGED'))
  rmSync(path)
  await assert.rejects(file.read(), parquetError('FILE_CHANGED'))
})

test('a buffer that is transferred while open is FILE_CHANGED', async () => {
  const { buffer } = bytes.slice()
  const file = await openParquet(buffer)
  structuredClone(buffer, { transfer: [buffer] })
  await assert.rejects(file.read(), parquetError('FILE_CHANGED', /transferred/))
})
