// Each error that a file can cause, with its code, place and remedy.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { test } from 'node:test'
import { gzipSync } from 'node:zlib'
import { tableFromArrays, tableToIPC } from 'apache-arrow'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { collect, joinBatches } from '../support/outputs.js'
import { describeEntries } from './entries.js'

const basics = await writeFiles('basics')
const { orders, large } = basics
const features = await writeFiles('features')
const crafted = await writeFiles('crafted')
const bytes = readFileSync(orders)
const table = tableFromArrays({ n: [1, 2] })

const LOOKALIKES = [
  ['empty', ''],
  ['HTML', '\n<!DOCTYPE html>\n<html><title>Sign in</title></html>'],
  ['XML', '<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>'],
  ['CSV', 'id,city\r\n1,Zürich\r\n2,Oslo\r\n'],
  ['CSV', '\ufeffid;city\n1;Oslo\n'],
  ['JSON', '{ "error": "not found", "status": 404 }'],
  ['JSON', '[{"a":1},{"a":2}]'],
  ['Git LFS pointer', 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n'],
  ['gzip', gzipSync(bytes)],
  ['zip', 'PK\x03\x04\x14\0\0\0\0\0 and so on'],
  ['Arrow IPC', tableToIPC(table, 'file')],
  ['Arrow IPC', tableToIPC(table, 'stream')],
  ['plain text', 'Not Found'],
  ['neither starts nor ends', new Uint8Array(100)],
]

const REFUSED = {
  lzo: ['UNSUPPORTED', /LZO/],
  codec: ['UNSUPPORTED', /codec/i],
  encoding: ['UNSUPPORTED', /encoding/i],
  'short-page': ['CORRUPT'],
  'missing-rows': ['CORRUPT'],
  index: ['CORRUPT', /dictionary/],
  utf8: ['CORRUPT', /UTF-8/],
}

describeEntries('refusals', {}, ({ openParquet, readParquet }) => {
  for (const [looks, content] of LOOKALIKES) {
    test(`NOT_PARQUET says "${looks}"`, () =>
      assert.rejects(
        openParquet(Buffer.from(content)),
        parquetError('NOT_PARQUET', new RegExp(looks)),
      ))
  }

  test('NOT_PARQUET says "folder"', () =>
    assert.rejects(openParquet(dirname(orders)), parquetError('NOT_PARQUET', /folder/)))

  test('a file that ends early is TRUNCATED', async () => {
    for (const length of [4, 11, 12, 1000, bytes.length - 9, bytes.length - 1]) {
      const truncated = parquetError('TRUNCATED', /ends after/, { offset: length })
      await assert.rejects(openParquet(bytes.subarray(0, length)), truncated)
    }
  })

  test('a footer that is longer than the file, or is noise, is CORRUPT', async () => {
    const tooLong = Buffer.from(bytes)
    tooLong.writeUint32LE(2 ** 32 - 1, bytes.length - 8)
    await assert.rejects(openParquet(tooLong), parquetError('CORRUPT', /footer/))
    const end = bytes.length - 8
    const noise = Buffer.from(bytes).fill(0xff, end - bytes.readUint32LE(end), end)
    await assert.rejects(openParquet(noise), parquetError('CORRUPT'))
  })

  for (const [name, [code, message]] of Object.entries(REFUSED)) {
    test(`${name}: the file opens, and its column is ${code}`, async () => {
      const file = await openParquet(crafted[`refused-${name}`])
      assert.equal(file.schema[0].name, 'x')
      const refusal = parquetError(code, message, { column: 'x', rowGroup: 0 })
      await assert.rejects(file.read(), refusal)
      await assert.rejects(file.batches({ dictionary: true }).next(), refusal)
    })
  }

  for (const page of ['v1', 'v2', 'dictionary']) {
    test(`a changed byte in a ${page} page is CHECKSUM, unless verifyChecksums is off`, async () => {
      const file = await openParquet(features[`checksum-${page}`])
      const mismatch = parquetError('CHECKSUM', /verifyChecksums/, { column: 'bad', rowGroup: 0 })
      await assert.rejects(file.read(), mismatch)
      const expected = features['checksum-expected']
      await assertReadsAs(await file.read({ verifyChecksums: false }), expected)
      await assertReadsAs(await file.read({ columns: ['good'] }), expected, { columns: ['good'] })
    })
  }

  const footerBytes = bytes.readUint32LE(bytes.length - 8)
  const LIMITS = {
    footerBytes: [orders, footerBytes - 1, footerBytes],
    pageBytes: [features['one-large-page'], 7_900_000, 8_100_000],
    outputBytes: [large, 9_600_000, 9_700_000],
    depth: [features.deep, 20, 50],
  }
  for (const [name, [path, tooLow, enough]] of Object.entries(LIMITS)) {
    test(`limits.${name} gives LIMIT and its own name, until it is raised`, async () => {
      const read = (limit) => readParquet(path, { limits: { [name]: limit } })
      await assert.rejects(read(tooLow), parquetError('LIMIT', new RegExp(`limits\\.${name}`)))
      await assertReadsAs(await read(enough), path)
      await assertReadsAs(await read(Number.POSITIVE_INFINITY), path)
    })

    test(`limits.${name} gives the size found and the limit`, async () => {
      const { message } = await readParquet(path, { limits: { [name]: tooLow } }).catch((e) => e)
      const [found, limit] = /(\d+) \D+ the limit is (\d+)/.exec(message).slice(1).map(Number)
      assert.equal(limit, tooLow)
      assert.ok(tooLow < found && found <= enough, message)
    })
  }

  test('batches() reads what is too large for read()', async () => {
    const file = await openParquet(large, { limits: { outputBytes: 4_000_000 } })
    await assert.rejects(file.read(), parquetError('LIMIT', /batches\(\)/))
    await assertReadsAs(joinBatches(await collect(file.batches())), large)
  })

  test('limits.outputBytes caps a batch too', async () => {
    const limits = { outputBytes: 90_000 }
    const batches = await collect((await openParquet(large, { limits })).batches())
    assert.ok(batches.every((batch) => batch.at(-1).length <= limits.outputBytes))
    await assertReadsAs(joinBatches(batches), large)
    const longRows = await openParquet(basics['long-strings'], { limits })
    await assert.rejects(longRows.batches().next(), parquetError('LIMIT', /limits\.outputBytes/))
    await assert.rejects(longRows.batches().next(), /\d{5,} bytes, and the limit is 90000\./)
  })

  test('a message holds no control characters from the file or the caller', () =>
    assert.rejects(
      readParquet(orders, { columns: ['\x1b[2J\u202e'] }),
      parquetError('INVALID_OPTION', /^[ -~]+$/),
    ))
})
