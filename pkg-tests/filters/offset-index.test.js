// A false offset index gives no wrong row. See writers/offset_indexes.py.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { tableFromIPC } from '@uwdata/flechette'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { importEntry } from '../support/package.js'
import { slowSource } from '../support/sources.js'

const { openParquet, readParquet } = await importEntry('marquetry')
const files = Object.entries(await writeFiles('offset_indexes'))
const isFalseIndex = parquetError('CORRUPT', /page index/, { rowGroup: 0 })

const toRows = (ipc) => tableFromIPC(ipc).toArray()

/** Every row, as pyarrow reads it. */
async function readAll(path) {
  const ipc = await readParquet(path)
  await assertReadsAs(ipc, path)
  return toRows(ipc)
}

async function readBatches(file, options, rows = []) {
  for await (const batch of file.batches(options)) rows.push(...toRows(batch))
  return rows
}

/** Each read opens the file again, since an open file gives up its indexes after a false one. */
function* listReads(path) {
  for (const source of [readFileSync(path), slowSource(path)]) {
    for (let offset = 0; offset < 30; offset++) {
      yield [source, { offset, limit: 1 }]
      yield [source, { offset, limit: 9 }]
      if (offset % 3 === 1) yield [source, { offset, limit: 14, batchSize: 2 }]
    }
  }
}

for (const [name, path] of files.filter(([name]) => !name.endsWith('.late-rows'))) {
  test(`${name} gives the right rows`, async () => {
    const all = await readAll(path)
    for (const [source, options] of listReads(path)) {
      const rows = await readBatches(await openParquet(source), options)
      const expected = all.slice(options.offset, options.offset + options.limit)
      assert.deepEqual(rows, expected, JSON.stringify(options))
    }
  })
}

// The page of rows 12 to 17 is said to hold 13 to 18, which only its neighbours give away.
for (const [name, path] of files.filter(([name]) => name.endsWith('.late-rows'))) {
  test(`${name} is decoded again while the wrong rows have not left`, async () => {
    const all = await readAll(path)
    for (const source of [readFileSync(path), slowSource(path)]) {
      const rows = toRows(await readParquet(source, { offset: 15, limit: 8 }))
      assert.deepEqual(rows, all.slice(15, 23))
    }
  })

  test(`${name} fails once they have left, and the next read is right`, async () => {
    const all = await readAll(path)
    for (const source of [readFileSync(path), slowSource(path)]) {
      const file = await openParquet(source)
      const options = { offset: 15, limit: 8, batchSize: 2 }
      await assert.rejects(readBatches(file, options), isFalseIndex)
      assert.deepEqual(await readBatches(file, options), all.slice(15, 23))
    }
  })
}

for (const [name, path] of files.filter(([name]) => /^flat.*\.(?!late-rows$)/.test(name))) {
  test(`${name} loses no match`, async () => {
    for (const source of [readFileSync(path), slowSource(path)]) {
      for (let x = 0; x < 30; x++) {
        const file = await openParquet(source)
        assert.deepEqual(toRows(await file.read({ filter: { x } })), [{ x }])
      }
    }
  })
}

test('the sound indexes are used', async () => {
  const sound = files.filter(([name]) => name.endsWith('.none'))
  assert.equal(sound.length, 6)
  for (const [name, path] of sound) {
    const file = await openParquet(path)
    const options = { offset: 13, limit: 8 }
    await file.read(options)
    const [few, all] = [await file.explain(options), await file.explain()]
    assert.ok(few.ranges.at(-1).end < all.ranges.at(-1).end, name)
  }
})
