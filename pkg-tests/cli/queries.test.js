import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { root } from '../../scripts/system/paths.js'
import { writeFiles } from '../support/files.js'
import { importEntry } from '../support/package.js'
import { attempt, makeFolder, marquetry, python } from './bin.js'

const files = await writeFiles('printing')
const { orders, known, 'no-rows': noRows } = await writeFiles('basics')
const askDuckDb = async (...queries) => JSON.parse(await python('ask.py', orders, ...queries))

async function listColumn(name, ...args) {
  const text = await marquetry(...args, '--format=csv', '-c', name)
  return text.split('\n').slice(1, -1)
}
const listIds = async (...args) => (await listColumn('id', ...args)).map(Number)

test('--where, count and tail agree with DuckDB', async () => {
  const cases = [
    ['price >= 50.25', 'units<-48'],
    ['units != 3', 'id <= 4', 'paid = TRUE'],
    ["city in ('città 01', 'città 30')", 'id > 3900'],
    ['units NOT IN (1, 2)', 'city is null', "day < '1976-01-01'"],
    ['paid is not null', '"at" <= \'1970-01-01 00:00:05Z\''],
    ['id < 0'],
  ]
  const answers = await askDuckDb(
    ...cases.map((all) => `SELECT id FROM t WHERE ${all.join(' AND ')}`),
  )
  for (const [at, conditions] of cases.entries()) {
    const flags = conditions.flatMap((condition) => ['--where', condition])
    assert.equal(await marquetry('count', orders, ...flags), `${answers[at].length}\n`)
    assert.deepEqual(await listIds('tail', orders, ...flags, '-n', '70'), answers[at].slice(-70))
  }
})

test('count and tail without a filter, and with both kinds', async () => {
  assert.equal(await marquetry('count', orders), '5000\n')
  assert.equal(await marquetry('count', orders, '-w', 'id<9', '--filter={"id":{"$gt":4}}'), '4\n')
  assert.equal(
    (await listIds('tail', orders)).join(),
    '4990,4991,4992,4993,4994,4995,4996,4997,4998,4999',
  )
  assert.deepEqual(await listIds('tail', orders, '-n0'), [])
  assert.equal(await marquetry('tail', noRows, '-c', 'id'), 'id\n--\n')
})

test("--where reads names in quotes, and literals by their column's type", async () => {
  for (const [file, column, condition, expected] of [
    ['queries', 'id', 'zip code = 007', ['0']],
    ['queries', 'id', `\`zip code\` in ('it''s', "a, b", 7)`, ['1', '2', '3']],
    ['queries', 'id', '"a""<b" >= 002.5', ['2']],
    ['values', 'int64', 'int64=9007199254740993', ['9007199254740993']],
    ['values', 'decimal', 'decimal > 12345678901234567890.125', ['12345678901234567890.13']],
    ['values', 'float32', 'float32 in (0.1, -Infinity)', ['-Infinity', '0.1']],
    ['values', 'time_ns', 'time_ns < 00:00:00.000000002', ['00:00:00.000000001']],
    ['values', 'binary', 'binary = 0x00ff', ['0x00ff']],
    ['values', 'text', `text in ('', "null")`, ['""', 'null']],
  ])
    assert.deepEqual(await listColumn(column, 'cat', files[file], '-w', condition), expected)
})

test('--vertical gives a line for each value', async () => {
  assert.equal(
    await marquetry('tail', known, '-n2', '-c', 's,l', '--vertical'),
    '-- 1 --\ns  ""\nl  []\n\n-- 2 --\ns  null\nl  null\n',
  )
})

test('meta joins the bounds of row groups, and shows none that it lacks', async () => {
  const text = (await marquetry('meta', files.bounds)).replace(/ +/g, ' ')
  assert.match(text, /^column nulls min >= max <=\n.*\ns 1 Ａ 😀\nd 0 -1.00 10.00\n/m)
  assert.match(text, /^at 1 1970-01-01T00:00:00.001 1970-01-01T00:00:00.003\nbare ?\n/m)
  const asked = ['count(*) - count(units)', 'min(units)', 'max(units)', 'max(day)::text']
  const [nulls, min, max, day] = await askDuckDb(...asked.map((it) => `SELECT ${it} FROM t`))
  const found = await marquetry('meta', orders)
  assert.match(found, new RegExp(`^units +${nulls} +${min} +${max}$`, 'm'))
  assert.match(found, new RegExp(`^day +0 +1970-01-01 +${day}$`, 'm'))
})

test('explain says what is pruned', async () => {
  const command = ['explain', orders, '--where', 'id = 2500']
  const text = await marquetry(...command)
  for (const line of [
    /^row groups +1 of 3$/m,
    /^ +0 +2,000 +0 +statistics$/m,
    /^ +1 +2,000 +300 +-$/m,
  ])
    assert.match(text, line)
  assert.equal(JSON.parse(await marquetry(...command, '--json')).rowGroups[1].candidateRows, 300)
})

/** An expression of the value's own type. */
function toSource(value) {
  if (typeof value === 'bigint') return `${value}n`
  if (typeof value === 'number') return String(value)
  if (value instanceof Date) return 'new Date()'
  if (value instanceof Uint8Array) return 'new Uint8Array()'
  if (value instanceof Map) return `new Map(${toSource([...value])})`
  if (Array.isArray(value)) return `[${value.map(toSource)}]`
  if (Object(value) !== value) return JSON.stringify(value)
  return `{${Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}:${toSource(item)}`)}}`
}

test('schema --ts compiles, and fits the rows that readRows gives', async () => {
  const { readRows } = await importEntry('marquetry/rows')
  const folder = makeFolder()
  const chosen = [files.values, files.names, files.controls, files.variant, files.queries, orders]
  for (const [at, file] of chosen.entries()) {
    // The far dates of "values" are beyond Date, and its fifth row has none.
    const rows = await readRows(
      file,
      file === files.values ? { offset: 4, limit: 2 } : { limit: 9 },
    )
    const type = await marquetry('schema', file, '--ts')
    writeFileSync(join(folder, `${at}.ts`), `${type}export const rows: Row[] = ${toSource(rows)}\n`)
  }
  const flags = ['--ignoreConfig', '--strict', '--noEmit', '--target', 'es2022', '--types', '']
  const names = chosen.map((_, at) => `${at}.ts`)
  execFileSync(join(root, 'node_modules/.bin/tsc'), [...flags, ...names], {
    cwd: folder,
    stdio: 'inherit',
  })
  assert.match(
    await marquetry('schema', orders, '--ts'),
    /^ {2}id: bigint\n {2}units: number \| null$/m,
  )
  const types = await marquetry('schema', files.values, '--ts')
  assert.match(types, /^ {2}map: Map<string, string \| null> \| null$/m)
})

test('--order-by agrees with DuckDB', async () => {
  const cases = ['price desc', 'city DESC NULLS FIRST, "units" asc', 'paid nulls first,units desc']
  const answers = await askDuckDb(...cases.map((keys) => `SELECT id FROM t ORDER BY ${keys}, id`))
  for (const [at, keys] of cases.entries()) {
    assert.deepEqual(await listIds('cat', orders, '--order-by', keys), answers[at])
    assert.deepEqual(await listIds('tail', orders, '--order-by', keys), answers[at].slice(-10))
  }
  const flags = ['--order-by=paid nulls first', '--order-by=units desc', '--offset=5']
  assert.deepEqual(await listIds('head', orders, ...flags), answers[2].slice(5, 15))
})

test('--row-number counts through the file', async () => {
  const flags = ['-c', 'id', '-w', 'id < 4500', '-n1', '--row-number', 'row', '--format=jsonl']
  assert.equal(await marquetry('tail', orders, ...flags), '{"id":4499,"row":4499}\n')
})

test('--take gives the rows at its positions, in its order', async () => {
  const [ids] = await askDuckDb('SELECT id FROM t')
  const take = ['--take', '4000, 2', '--take', '4000,7']
  const taken = [4000, 2, 4000, 7].map((row) => ids[row])
  assert.deepEqual(await listIds('cat', orders, ...take), taken)
  assert.deepEqual(await listIds('tail', orders, ...take, '-n3'), taken.slice(1))
  assert.equal(await marquetry('count', orders, ...take, '-w', `id = ${taken[0]}`), '2\n')
  for (const wrong of ['1,,2', String(ids.length)])
    assert.equal((await attempt('cat', orders, '--take', wrong)).code, 2)
})

test('text and lists are searched, with literals typed by the element', async () => {
  for (const [flag, condition, expected] of [
    ['--where', 'zip code contains 7', [0, 1]],
    ['--where', 'ids contains 9007199254740993', [0]],
    ['--filter', '{"zip code": {"$startsWith": "00"}}', [0]],
    ['--filter', '{"zip code": {"$contains": ", "}}', [3]],
    ['--filter', '{"zip code": {"$regex": "^IT", "$options": "i"}}', [2]],
    ['--filter', '{"ids": {"$any": {"$lt": 9007199254740993}}}', [1]],
    ['--filter', '{"items": {"$any": {"n": 9007199254740993}}}', [1]],
    ['--filter', '{"stock": {"$any": {"key": "k", "value": 9007199254740993}}}', [2]],
  ])
    assert.deepEqual(await listIds('cat', files.queries, flag, condition), expected, condition)
})
