// Every value and every bar, which would take too long by clicks: the viewer's source, in Node.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { before, test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { build } from 'esbuild'
import { runCode } from '../support/code.js'
import { expected, folder, here, pathOf } from '../support/files.js'

const MODULES = [
  'model/view',
  'query/code',
  'query/query',
  'reader/cells',
  'reader/meter',
  'reader/order/order',
  'reader/profile/profile',
  'reader/table',
]
const job = { signal: new AbortController().signal, report() {} }

// Node 20 lacks it.
Map.groupBy ??= (items, keyOf) => {
  const groups = new Map()
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item])
  return groups
}

async function importViewer() {
  const outfile = join(folder, 'viewer.mjs')
  const built = ({ path }) => ({
    path: pathToFileURL(here(`../../../dist/${path.split('/')[1] ?? 'index'}.js`)).href,
    external: true,
  })
  await build({
    stdin: {
      contents: MODULES.map((name) => `export * from './${name}'`).join('\n'),
      resolveDir: here('../../src'),
    },
    plugins: [
      { name: 'built', setup: (bundler) => bundler.onResolve({ filter: /^marquetry/ }, built) },
    ],
    bundle: true,
    format: 'esm',
    outfile,
  })
  return import(pathToFileURL(outfile))
}

export default function exactness() {
  let viewer
  before(async () => {
    viewer = await importViewer()
  })

  async function open(name) {
    const { Table, Meter, WHOLE_FILE, compileQuery } = viewer
    const file = new File([readFileSync(pathOf(name))], name)
    const table = await Table.open(
      { files: [{ file, path: name }] },
      { given: [] },
      new Meter(() => {}),
    )
    const compile = (view) => compileQuery({ ...WHOLE_FILE, ...view }, table.schema)
    const count = (...conditions) => table.data.count({ filter: compile({ conditions }).filter })
    const chartField = async ({ id }) =>
      (await viewer.profileColumn(table, compile({}), id, job)).chart
    const chart = (name) => chartField(table.schema.find((field) => field.name === name))
    return { table, compile, count, chart, chartField }
  }

  test('each value that the grid shows finds its own row', async () => {
    for (const [name, binary] of [
      ['awkward', 'hex'],
      ['awkward', 'text'],
      ['duckdb', 'hex'],
      ['int96', 'hex'],
    ]) {
      const { table, compile, count } = await open(name)
      const columns = [...table.schema.keys()].filter((at) => !table.schema[at].children.length)
      const window = { query: compile({ binary }), offset: 0, limit: 8, columns }
      const blocks = await viewer.readBlocks(table, window, { limit: 160 }, job.signal)
      for (const [at, { cells }] of blocks.entries()) {
        const { path } = table.schema[columns[at]]
        const shown = cells
          .filter((cell) => cell !== null)
          .map((cell) => cell.replace(/\r?\n/g, '↵'))
        assert.ok(shown.length > 1, path)
        for (const text of shown) {
          const padded = text.trim() === text ? ` ${text} ` : text
          assert.equal(await count([path, 'eq', padded]), 1, `${path} = ${text}`)
          assert.equal(await count([path, 'ne', text]), shown.length - 1, `${path} ≠ ${text}`)
        }
        const isNull = cells.length - shown.length
        if (isNull) assert.equal(await count([path, 'eq', 'null']), isNull)
      }
    }
  })

  test('a typed value stands for all that it leaves out', async () => {
    const { count } = await open('awkward')
    for (const [condition, rows] of [
      // The hour that autumn repeats.
      [['zoned', 'eq', '2024-11-03 01:30:00'], 2],
      [['zoned', 'eq', '2024-11-03 1:30'], 2],
      [['zoned', 'eq', '2024-11-03T05:30:00Z'], 1],
      [['zoned', 'eq', '1969-12'], 2],
      [['zoned', 'eq', '1970'], 0],
      [['zoned', 'in', '2024-11-03, 1969-12-31'], 4],
      [['utc', 'eq', '1970-01-01 00:00'], 8],
      [['offset', 'lt', '1969-12-31 20:30'], 4],
      [['date', 'lte', '1969'], 4],
      [['time', 'eq', '3:00'], 1],
      [['duration', 'gte', '0.002 ms'], 2],
      [['duration', 'gt', '-1500 ns'], 5],
      [['unsigned', 'eq', '18446744073709551614.5'], 0],
      [['unsigned', 'gt', '18446744073709551612.5'], 3],
      [['unsigned', 'lte', '18446744073709551612.5'], 5],
      [['text', 'in', '"x, y", "q", null'], 3],
    ]) {
      assert.equal(await count(condition), rows, String(condition))
    }
  })

  test('a time that the clock skips equals none, and lies between its neighbours', async () => {
    const { count } = await open('clocks')
    for (const [path, wall] of [
      ['hour skipped', '2024-03-31 02:30:00'],
      ['half an hour skipped', '2024-10-06 02:10:00'],
      ['midnight skipped', '2017-10-15 00:20:00'],
      ['day skipped', '2011-12-30 12:00:00'],
    ]) {
      const walls = expected.walls[path]
      const before = walls.filter((other) => other < wall).length
      const after = walls.length - before
      const counts = { eq: 0, ne: walls.length, lt: before, lte: before, gt: after, gte: after }
      for (const [operator, rows] of Object.entries(counts))
        assert.equal(await count([path, operator, wall]), rows, `${path} ${operator}`)
    }
  })

  test('≠ keeps no null, even for a value that no cell can have', async () => {
    const { count } = await open('types')
    assert.equal(await count(['big', 'ne', '0.5']), 1)
  })

  test('a field whose path names another is not mistaken for it', async () => {
    const { table, compile, count, chartField } = await open('clashing')
    const [, struct, first, second] = table.schema
    const labels = []
    for (const field of [struct.children[0], first, second])
      labels.push((await chartField(field)).bars[0].label)
    assert.deepEqual(labels, ['inner', 'first', 'second'])
    assert.equal(await table.data.count({ filter: compile({ search: 'OTHER' }).filter }), 1)
    assert.equal(await count(['a', 'contains', 'other'], ['$not', 'ne', 'x']), 1)
  })

  test('a map is not turned to the antimeridian if a shape goes round the world', async () => {
    const { chart } = await open('world')
    assert.deepEqual((await chart('shape')).frame.bounds, [-180, -60, 180, 60])
  })

  test('code for binary as text leaves a geometry its bytes', async () => {
    const { table, compile } = await open('stored')
    const source = { files: [{ path: pathOf('stored') }] }
    const read = async (columns) =>
      runCode(viewer.writeProgram(source, table, compile({ binary: 'text', columns })))
    assert.equal((await read(['impala'])).get(0).impala, 'Zürich')
    const { shape } = (await read(['impala', 'shape'])).get(1)
    assert.equal(Buffer.from(shape).readDoubleLE(5), 1.5)
  })

  test('each bar finds as many rows as it counts', async () => {
    for (const name of ['spreads', 'awkward', 'clocks']) {
      const { table, count, chart } = await open(name)
      for (const { path } of table.schema) {
        const { bars, kind } = await chart(path)
        assert.ok(bars.length > 1 && bars.length <= 65, `${path} has ${bars.length} bars`)
        for (const { condition, count: rows } of bars)
          assert.equal(await count([path, ...condition]), rows, `${path} ${condition}`)
        const sum = bars.reduce((sum, bar) => sum + bar.count, 0)
        if (name === 'spreads') assert.deepEqual([kind, sum], ['histogram', 12_000], path)
      }
    }
  })

  test('pages at any depth of a table that is too large to sort at once', async () => {
    const { table, compile } = await open('ties')
    for (const { sort, order } of expected.orders) {
      const { filter, orderBy = [] } = compile({ sort, conditions: [['id', 'gte', '100']] })
      const sorted = new viewer.Order(table.data, filter, orderBy, { first: 50, most: 300 })
      for (const offset of [1700, 0, 1450, 250, 1100, 550, 850]) {
        const rows = await sorted.take(offset, 300, job.signal)
        assert.deepEqual(rows, order.slice(offset, offset + 300), `${sort} from ${offset}`)
      }
    }
  })

  test("time bins are whole periods on the column's clock", async () => {
    const { chart } = await open('spreads')
    for (const [path, period] of [
      ['minutes', '5 minutes'],
      ['hours', 'hour'],
      ['days', 'day'],
      ['weeks', 'week'],
      ['months', 'month'],
    ]) {
      const { caption, bars } = await chart(path)
      assert.equal(caption, `Rows per ${period} in America/New_York`)
      const counts = Object.fromEntries(bars.map(({ label, count }) => [label, count]))
      if (path in expected.bins) assert.deepEqual(counts, expected.bins[path])
    }
  })
}
