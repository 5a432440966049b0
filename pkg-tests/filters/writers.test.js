// Files that real writers made, old and current. See tests/fixtures/writers/write.py.
import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { inspect } from 'node:util'
import { tableFromIPC } from '@uwdata/flechette'
import { root } from '../../scripts/system/paths.js'
import { chooseCases } from '../conformance/entries.js'
import { Random } from '../damage/random.js'
import { assertReadsAs } from '../support/oracle.js'
import { importEntry } from '../support/package.js'
import { randomFilter, times } from './generate.js'
import { findRows, loadColumns } from './naive.js'

const RANDOM_FILTERS = Number(process.env.FILTER_CASES ?? 20)
/** Every statistic of these is true, and all must be used. */
const CURRENT = [
  'pyarrow-27.0.0',
  'polars-2.2.0',
  'duckdb-2.0.1',
  'spark-4.2.1',
  'parquet-wasm-0.8.0',
]

const paths = Object.fromEntries(
  ['writers', 'false-statistics'].flatMap((name) => {
    const folder = join(root, 'tests/fixtures', name)
    const files = readdirSync(folder).filter((file) => file.endsWith('.parquet'))
    return files.map((file) => [file.replace('.parquet', ''), join(folder, file)])
  }),
)
const { openParquet } = await importEntry('marquetry')

function toLiteral(cell, { kind, scale }) {
  if (kind === 'decimal') return `${cell}e-${scale}`
  return kind === 'bytes' ? new Uint8Array(cell) : cell
}

/** False bounds leave out the least or the greatest value, and false counts the nulls. */
function filtersAtEnds(columns) {
  return Object.entries(columns).flatMap(([name, column]) => {
    const values = column.cells.filter((cell) => cell !== null && !Number.isNaN(cell))
    values.sort(column.kind === 'bytes' ? Buffer.compare : (a, b) => (a < b ? -1 : Number(a > b)))
    const [least, greatest] = [values[0], values.at(-1)].map((cell) => toLiteral(cell, column))
    const conditions = [null, { $ne: null }, least, { $gt: least }, greatest, { $lt: greatest }]
    return conditions.map((condition) => ({ [name]: condition }))
  })
}

for (const entry of ['marquetry', 'marquetry/slim', 'marquetry/worker']) {
  const { openParquet } = await importEntry(entry)

  describe(`filters give the rows that pyarrow reads, pruned or not, through ${entry}`, () => {
    for (const [number, [name, path]] of Object.entries(paths).entries()) {
      test(name, async () => {
        const file = await openParquet(readFileSync(path))
        const columns = await loadColumns(path)
        const random = new Random(`${name} ${entry}`)
        const others = times(RANDOM_FILTERS, () => randomFilter(random, columns))
        // The first column tells the rows apart.
        const [first] = Object.keys(columns)
        const read = async (options) =>
          Array.from(tableFromIPC(await file.read({ columns: [first], ...options })).getChildAt(0))
        await assertReadsAs(await file.read({ columns: [first] }), path, {
          columns: [first],
          valuesOnly: true,
        })
        const all = await read({})
        for (const filter of chooseCases([...filtersAtEnds(columns), ...others], entry, number)) {
          const expected = findRows(columns, filter).map((row) => all[row])
          const found = [
            await read({ filter }),
            await read({ filter, pruning: false }),
            await file.count({ filter }),
          ]
          assert.deepEqual(
            found,
            [expected, expected, expected.length],
            inspect(filter, { depth: null }),
          )
        }
        file.close()
      })
    }
  })
}

describe('columnChunks() shows only true statistics', () => {
  for (const [name, path] of Object.entries(paths)) {
    test(name, async () => {
      const file = await openParquet(path)
      const columns = await loadColumns(path)
      for (const [index, { firstRow, numRows }] of file.metadata.rowGroups.entries()) {
        const count = (filter) =>
          findRows(columns, filter).filter((row) => row >= firstRow && row < firstRow + numRows)
            .length
        for (const {
          path: [column],
          statistics: { min, max, nullCount } = {},
        } of file.columnChunks(index)) {
          if (min !== undefined) assert.equal(count({ [column]: { $lt: min } }), 0, column)
          if (max !== undefined) assert.equal(count({ [column]: { $gt: max } }), 0, column)
          if (nullCount !== undefined) assert.equal(nullCount, count({ [column]: null }), column)
        }
      }
    })
  }
})

describe('current writers are believed', () => {
  for (const name of CURRENT) {
    test(name, async () => {
      const file = await openParquet(paths[name])
      const columns = await loadColumns(paths[name])
      const { numRows } = file.metadata.rowGroups[0]
      const explain = async (filter) => (await file.explain({ filter })).rowGroups[0]
      for (const {
        path: [column],
        statistics,
        hasPageIndex,
      } of file.columnChunks(0)) {
        assert.equal(typeof statistics.nullCount, 'number', column)
        // Beside a NaN, some write no bounds.
        if (column === 'float') continue
        for (const outside of [{ $lt: statistics.min }, { $gt: statistics.max }])
          assert.equal((await explain({ [column]: outside })).prunedBy, 'statistics', column)
        // Polars gives each page of the others the bounds of its whole dictionary.
        if (!hasPageIndex || !/price|refund/.test(column)) continue
        const least = toLiteral(columns[column].cells[1], columns[column])
        assert.ok((await explain({ [column]: least })).candidateRows < numRows, column)
      }
      assert.equal((await explain({ id: null })).prunedBy, 'statistics')
    })
  }
})
