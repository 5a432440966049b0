// Values and types that Arrow cannot take as they are stored.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { tableFromIPC } from '@uwdata/flechette'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { importEntry } from '../support/package.js'
import { describeEntries } from './entries.js'
import { ALL_WAYS, assertReadsInWays } from './ways.js'

const files = await writeFiles('odd_values')
const seconds = new URL('../../tests/fixtures/times/arrow-rs-seconds.parquet', import.meta.url)
const { readRows } = await importEntry('marquetry/rows')

const REPLACE = { invalidUtf8: 'replace' }
const textsOf = (path) => JSON.parse(readFileSync(path.replace(/parquet$/, 'json')))
const columnOf = (ipc, name = 'x') => [...tableFromIPC(ipc).getChild(name)]

describeEntries('strings that are not UTF-8', {}, ({ openParquet, readParquet }) => {
  for (const path of [files['invalid-plain'], files['invalid-dictionary']]) {
    const name = /invalid-(\w+)/.exec(path)[1]

    test(`are an error that names the option (${name})`, async () => {
      for (const column of ['text', 'list', 'struct', 'json', 'bytes']) {
        const error = parquetError(column === 'bytes' ? 'OUT_OF_RANGE' : 'CORRUPT', /invalidUtf8/)
        await assert.rejects(readParquet(path, { columns: [column], binaryAsString: true }), error)
      }
    })

    test(`are replaced at every depth (${name})`, async () => {
      const options = { ...REPLACE, binaryAsString: true }
      await assertReadsInWays(await openParquet(path), ALL_WAYS, { path: files.repaired }, options)
    })

    test(`are replaced as TextDecoder does, and binary stays (${name})`, async () => {
      const ipc = await readParquet(path, REPLACE)
      const decoder = new TextDecoder('utf-8', { ignoreBOM: true })
      const bytes = columnOf(ipc, 'bytes')
      // As bytes, since flechette would drop a leading U+FEFF.
      const { values, offsets } = tableFromIPC(ipc).getChild('text').data[0]
      for (let row = 0; row < offsets.length - 1; row++) {
        const expected = Buffer.from(bytes[row] ? decoder.decode(bytes[row]) : '')
        assert.ok(expected.equals(values.subarray(offsets[row], offsets[row + 1])), `row ${row}`)
      }
      assert.deepEqual([...bytes[20]], [0xe2, 0x82])
    })
  }

  test('of a fixed length are replaced, and leave a dictionary distinct', async () => {
    for (const dictionary of [false, true]) {
      const ipc = await readParquet(files['invalid-fixed'], { ...REPLACE, dictionary })
      assert.deepEqual(columnOf(ipc), ['ok', 'a\ufffd', 'a\ufffd', 'é'])
      if (dictionary) assert.equal(tableFromIPC(ipc).getChild('x').data[0].dictionary.length, 3)
    }
  })
})

test('rows replace bytes that are not UTF-8 only if asked to', async () => {
  const path = files['invalid-dictionary']
  const options = { binaryAsString: true }
  assert.deepEqual(await readRows(path, { ...options, ...REPLACE }), await readRows(files.repaired))
  const error = parquetError('OUT_OF_RANGE', /invalidUtf8/)
  await assert.rejects(readRows(path, { ...options, columns: ['bytes'] }), error)
})

describeEntries('decimals', {}, ({ openParquet }) => {
  for (const name of ['77', '100-fitting', '100', '1000', 'no-bytes']) {
    const path = files[`decimal-${name}`]
    const texts = textsOf(path)
    const unscaled = texts.map((text) => BigInt(text.replace('.', '')))
    const fits = (value) => BigInt.asIntN(256, value) === value

    test(`${name}: as text, as floats and as decimals`, async () => {
      const file = await openParquet(path)
      assert.deepEqual(columnOf(await file.read({ decimal: 'string' })), texts)
      assert.deepEqual(columnOf(await file.read({ decimal: 'float64' })), texts.map(Number))
      if (!unscaled.every(fits)) {
        return assert.rejects(file.read(), parquetError('OUT_OF_RANGE', /decimal: 'string'/))
      }
      const table = tableFromIPC(await file.read(), { useDecimalInt: true })
      assert.equal(table.schema.fields[0].type.precision, name === 'no-bytes' ? 10 : 76)
      assert.deepEqual([...table.getChild('x')], unscaled)
    })

    test(`${name}: filters compare the numbers`, async () => {
      const file = await openParquet(path)
      const tests = { $eq: (a, b) => a === b, $lt: (a, b) => a < b, $gt: (a, b) => a > b }
      for (const [at, literal] of texts.entries()) {
        for (const [operator, holds] of Object.entries(tests)) {
          const reading = file.read({ filter: { x: { [operator]: literal } }, decimal: 'string' })
          const expected = texts.filter((_, row) => holds(unscaled[row], unscaled[at]))
          if (fits(unscaled[at])) assert.deepEqual(columnOf(await reading), expected)
          else await assert.rejects(reading, parquetError('OUT_OF_RANGE', /256 bits/))
        }
      }
    })
  }

  test('bounds are given if they fit 256 bits', async () => {
    const boundsOf = async (path) => {
      const { min, max } = (await openParquet(path)).columnChunks(0)[0].statistics
      return [min, max]
    }
    for (const path of [files['decimal-77'], files['decimal-100-fitting']]) {
      assert.deepEqual(await boundsOf(path), textsOf(path).slice(4))
    }
    assert.deepEqual(await boundsOf(files['decimal-100']), [undefined, undefined])
  })
})

describeEntries("arrow-rs's plain integers", {}, ({ openParquet }) => {
  const newYear = new Date('2024-01-01T00:00:00Z')

  test('are dates and times, by the stored schema', async () => {
    const file = await openParquet(seconds)
    const types = file.schema.map(({ type }) => type)
    assert.deepEqual(types, ['date64', 'timestamp[s, UTC]', 'time32[s]'])
    const rows = tableFromIPC(await file.read(), { useDate: true }).toArray()
    assert.deepEqual(rows, [{ date64: newYear, seconds: newYear, time: 3600 }])
  })

  test('have bounds and take literals of those types', async () => {
    const file = await openParquet(seconds)
    const bounds = file.columnChunks(0).map(({ statistics }) => statistics.max)
    assert.deepEqual(bounds, [newYear, newYear, 3600])
    for (const pruning of [true, false]) {
      const count = (filter) => file.count({ filter, pruning })
      assert.equal(await count({ date64: '2024-01-01', seconds: newYear, time: '01:00:00' }), 1)
      assert.equal(await count({ date64: { $gt: '2023-12-31', $lt: '2024-01-02' } }), 1)
      assert.equal(await count({ seconds: { $gte: '2024-01-01T00:00:00.001Z' } }), 0)
      assert.equal(await count({ time: { $gt: '01:00:00' } }), 0)
    }
  })

  test('are Dates in rows', async () => {
    const [row] = await readRows(await openParquet(seconds), { columns: ['date64', 'seconds'] })
    assert.deepEqual(row, { date64: newYear, seconds: newYear })
  })
})

describeEntries("read()'s dictionaries", {}, ({ openParquet }) => {
  const range = (start, length) => Array.from({ length }, (_, index) => start + index)
  const entriesOf = (batch) => [...(batch.dictionary ?? batch.children[0].dictionary)]
  const levels = range(0, 31).map((index) => `level-${index}`)
  const PARTS = [
    [{ limit: 5 }, range(0, 5)],
    [{ offset: 2990 }, range(2990, 10)],
    [{ offset: 950, limit: 1200 }, range(950, 1200)],
    [{ filter: { id: { $in: [1, 7, 1101, 2999] } } }, [1, 7, 1101, 2999]],
    [{ filter: { word: null }, limit: 2 }, [0, 7]],
  ]

  for (const name of ['words', 'words-fallback']) {
    test(`have only the entries that some rows use (${name})`, async () => {
      const file = await openParquet(files[name])
      for (const [part, rows] of PARTS) {
        for (const batchSize of [64, 65_536]) {
          const ipc = await file.read({ ...part, batchSize, dictionary: true })
          await assertReadsAs(ipc, files[name], { dictionary: true, rows })
          for (const column of tableFromIPC(ipc).select(['word', 'words', 'category']).children) {
            const used = new Set([...column].flat().filter((value) => value !== null))
            assert.deepEqual(entriesOf(column.data[0]).sort(), [...used].sort())
          }
        }
      }
    })
  }

  test('keep the categories of a whole read, and of an ordered dictionary', async () => {
    const file = await openParquet(files.words)
    const read = async (name, part) => tableFromIPC(await file.read(part)).getChild(name).data[0]
    assert.deepEqual(entriesOf(await read('category', {})), levels)
    for (const [part] of PARTS) assert.deepEqual(entriesOf(await read('ordered', part)), levels)
  })
})
