import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { test } from 'node:test'
import { consumerFolder } from '../support/package.js'
import { writeQueries } from './python.js'

const repeat = (count, make) => Array.from({ length: count }, (_, at) => `${make(at)} AS c${at}`)
const select = (rows, columns) => `SELECT ${columns} FROM range(${rows}) t(i)`
const timestamps = repeat(4, (at) => `make_timestamp(1700000000000000 + i * 1000 + ${at})`)
const wide = (count) => repeat(count, (at) => `(i % 7 + ${at})::INTEGER`)
const object = "{'id': i, 'score': i / 7, 'tags': ['tag ' || i, 'b'], 'inner': {'x': i}}"

/** Each makes a few megabytes of rows. */
const SHAPES = {
  timestamps: select(10_000, timestamps),
  'mostly null timestamps': select(
    50_000,
    repeat(4, () => 'if(i % 50 = 0, make_timestamp(i), NULL)'),
  ),
  doubles: select(
    20_000,
    repeat(8, (at) => `i / 7 + 0.01 + ${at}`),
  ),
  bigints: select(
    20_000,
    repeat(6, (at) => `i * 100000 + 100000 + ${at}`),
  ),
  '100 columns': select(5000, wide(100)),
  '500 columns': select(1200, wide(500)),
  '1,200 columns': select(100, wide(1200)),
  strings: select(30_000, "'a longer string ' || i AS a, '漢字漢字漢字漢字' || i AS b"),
  decimals: select(50_000, '(i * 1.37)::DECIMAL(18, 2) AS a'),
  uuids: select(50_000, 'md5(i::VARCHAR)::UUID AS a'),
  bytes: select(20_000, "encode('bytes ' || i) AS a"),
  lists: select(10_000, '[[i / 7], [], [0.5, 1.5]] AS a, range(100000, 100010) AS b'),
  maps: select(10_000, "MAP {'a': 1, 'b': 2} AS a, map(range(9), range(9)) AS b"),
  structs: select(10_000, `${object} AS a`),
  json: select(10_000, `to_json(${object}) AS a`),
  'json of empty objects': select(10_000, "'[{},{},{},[],[],[]]'::JSON AS a"),
  'json of many keys': select(
    500,
    `to_json(struct_pack(${Array.from({ length: 200 }, (_, at) => `k${at} := 1`)})) AS a`,
  ),
  variants: select(10_000, `${object}::VARIANT AS a`),
  geometries: select(
    10_000,
    "('MULTILINESTRING ((0.5 1, 2 3, 4 5), (1 1, 2 ' || i || '))')::GEOMETRY AS a",
  ),
}
const files = writeQueries({
  ...SHAPES,
  long: select(500_000, timestamps),
  wide: select(3000, wide(1200)),
})

function run(flag, script, ...args) {
  const source = `import { iterateRows, readRows } from 'marquetry/rows'\n${script}`
  const command = [flag, '--input-type=module', '--eval', source, ...args]
  return JSON.parse(execFileSync(process.execPath, command, { cwd: consumerFolder }))
}

test('the estimate of rows is near the heap that they take', () => {
  const script = `
    const used = () => (gc(), process.memoryUsage().heapUsed)
    const fits = (path, bytes) =>
      readRows(path, { limits: { outputBytes: Math.round(bytes) } }).then(() => true, (error) => error.code)
    const outcomes = []
    for (const path of process.argv.slice(1)) {
      const rows = await readRows(path)
      const withRows = used()
      rows.length = 0
      const bytes = withRows - used()
      outcomes.push([await fits(path, 0.8 * bytes), await fits(path, 4 * bytes)])
    }
    console.log(JSON.stringify(outcomes))`
  const names = Object.keys(SHAPES)
  const outcomes = run('--expose-gc', script, ...names.map((name) => files[name]))
  assert.deepEqual(
    names.map((name, at) => [name, ...outcomes[at]]),
    names.map((name) => [name, 'LIMIT', true]),
  )
})

test('in a small heap readRows throws LIMIT with the sizes, and iterateRows reads on', () => {
  const script = `
    const outcomes = []
    for (const path of process.argv.slice(1)) {
      const { code, message } = await readRows(path).catch((error) => error)
      let count = 0
      for await (const _ of iterateRows(path)) count++
      outcomes.push({ code, message, count })
    }
    console.log(JSON.stringify(outcomes))`
  const outcomes = run('--max-old-space-size=64', script, files.long, files.wide)
  assert.deepEqual(
    outcomes.map(({ code, count }) => [code, count]),
    [
      ['LIMIT', 500_000],
      ['LIMIT', 3000],
    ],
  )
  for (const { message } of outcomes) {
    const [found, limit] = message.match(/\d+/g).map(Number)
    assert.ok(found > limit && limit > 32 * 2 ** 20 && limit < 64 * 2 ** 20, message)
  }
})
