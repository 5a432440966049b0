import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { hostDuring } from '../remote/host.js'
import { writeFiles } from '../support/files.js'
import { assertReadsAs, describeFile } from '../support/oracle.js'
import { attempt, makeFolder, marquetry, python } from './bin.js'

const files = await writeFiles('printing')
const { orders, 'no-rows': noRows } = await writeFiles('basics')
const lines = (text) => text.split('\n').slice(0, -1)

for (const name of ['values', 'random', 'short-cuts']) {
  test(`CSV and JSON Lines lose nothing of "${name}"`, async () => {
    const outputs = ['out.csv', 'out.jsonl'].map((file) => join(makeFolder(), file))
    for (const output of outputs) assert.equal(await marquetry('convert', files[name], output), '')
    await python('compare.py', files[name], ...outputs)
  })
}

test('CSV has the same text as JSON Lines', async () => {
  const json = await marquetry('cat', files['short-cuts'])
  const text = await marquetry('cat', files['short-cuts'], '--format=csv')
  assert.deepEqual(lines(text).slice(1), lines(json.replace(/"\w+":|["{}]/g, '')))
})

test('the comparison sees a rounded integer, and a null in place of the empty string', async () => {
  const cases = [
    ['jsonl', '"int64":9007199254740993', '"int64":9007199254740992', /int64\[3\]/],
    ['csv', ',"",', ',,', /text\[0\]/],
  ]
  for (const [format, right, wrong, message] of cases) {
    const path = join(makeFolder(), `wrong.${format}`)
    const text = await marquetry('cat', files.values, '--format', format)
    writeFileSync(path, text.replace(right, wrong))
    await assert.rejects(python('compare.py', files.values, path), message)
  }
})

test('floats have no needless digits, and times have all of their unit', async () => {
  const options = ['-c', 'float32,ms,ns', '--offset', '4', '-n', '1']
  assert.equal(
    await marquetry('cat', files.values, ...options),
    '{"float32":0.1,"ms":"1969-12-31T23:59:59.999","ns":"1969-12-31T23:59:59.999999999Z"}\n',
  )
})

test('a Variant is decoded exactly', async () => {
  const text = await marquetry('cat', files.variant)
  assert.deepEqual(JSON.parse(text.replace('9007199254740993', '"exact"')).v, {
    big: 'exact',
    price: '1.10',
    text: '=1',
    at: '2020-01-02T03:04:05.123456789',
    day: '2020-01-02',
    bytes: '0x6162',
    list: ['NaN', null],
  })
})

test('repeated names keep their values, and a name may hold a comma', async () => {
  const expected = { a: 1, a_2: 2, a_1: 3, 'b,c': 4, s: { x: 5, x_1: 6 } }
  assert.deepEqual(JSON.parse(await marquetry('cat', files.names)), expected)
  const chosen = ['--columns', 'b,c', '--columns', 'a_1,a']
  assert.equal(
    await marquetry('cat', files.names, '--format=csv', ...chosen),
    '"b,c",a_1,a,a\n4,3,1,2\n',
  )
})

test('CSV guards formulas in text and headers, unless told not to', async () => {
  const formulas = ['=1+1', '+1', '-1+1', '@A1', '\t=1', ' =1', "'=1", '＝1']
  const harmless = ['-5', '-1.5e3', "'a", 'a=1']
  const expect = (guard) => [
    `${guard}=head,n`,
    ...[...formulas.map((text) => guard + text), ...harmless].map((text) => `${text},-1`),
  ]
  const command = ['cat', files.formulas, '--format', 'csv']
  const { stdout, stderr, code } = await attempt(...command)
  assert.deepEqual([code, lines(stdout)], [0, expect("'")])
  assert.match(stderr, /^marquetry: .* 8 values and 1 column name .*--no-formula-guard.*\n$/)
  assert.deepEqual(lines(await marquetry(...command, '--no-formula-guard')), expect(''))
})

test('the guard looks past any space, and counts each row of a repeated value', async () => {
  const { stdout, stderr } = await attempt('cat', files.spaced, '--format=csv')
  assert.equal(lines(stdout).filter((line) => line.startsWith("'")).length, 24)
  assert.match(stderr, / 24 values that/)
})

test('convert writes an Arrow stream from a URL, to a file or a pipe', async (context) => {
  const { url } = await hostDuring(context, readFileSync(orders))
  const output = join(makeFolder(), 'orders.arrows')
  const filter = '{"id": {"$gte": 1990}}'
  await marquetry('convert', url, output, '-c', 'city,id', '--filter', filter, '--offset=9', '-n2')
  await assertReadsAs(readFileSync(output), orders, { columns: ['city', 'id'], rows: [1999, 2000] })
  await assertReadsAs((await attempt('convert', url, '-', '--format', 'arrow')).bytes, orders)
})

test('without rows there is still a header', async () => {
  assert.equal(await marquetry('cat', noRows), '')
  assert.equal(await marquetry('cat', noRows, '--format', 'csv', '-c', 'id,at'), 'id,at\n')
  assert.equal(await marquetry('head', noRows, '-c', 'id,at'), 'id  at\n--  --\n')
})

test('head shows ten rows, and tells null from text', async () => {
  assert.equal(lines(await marquetry('head', orders)).length, 2 + 10)
  assert.equal(lines(await marquetry('head', orders, '-n', '4321')).length, 2 + 4321)
  assert.deepEqual(lines(await marquetry('head', files.values, '-c', 'text,int8', '-n', '3')), [
    'text    int8',
    '------  ----',
    '""      -128',
    '"null"   127',
    'a,"b"   null',
  ])
})

test('--filter compares exactly', async () => {
  const cases = [
    ['int64', '9007199254740993', ['9007199254740993']],
    ['int64', '{"$in": [9007199254740992, 1e0]}', ['9007199254740992']],
    ['int64', '{"$gt": -1.00000000000000000001, "$lt": 1e-30}', ['-1', '0']],
    ['uint64', '{"$not": {"$lt": 18446744073709551615}}', ['18446744073709551615']],
    ['decimal', '12345678901234567890.13', ['12345678901234567890.13']],
    ['float32', '{"$in": [0.1, "-Infinity"]}', ['-Infinity', '0.1']],
    ['ns', '"1970-01-01T08:59:59.999999999+09:00"', ['1969-12-31T23:59:59.999999999Z']],
    ['ms', '0', ['1970-01-01T00:00:00.000']],
    ['binary', '"0x00ff"', ['0x00ff']],
    ['text', '{"$in": ["-1.5", "\\\\"]}', ['\\', '-1.5']],
  ]
  for (const [column, condition, expected] of cases) {
    const filter = `{"$or": [{"${column}": ${condition}}]}`
    const text = await marquetry(
      'cat',
      files.values,
      '--format=csv',
      '-c',
      column,
      '--filter',
      filter,
    )
    assert.deepEqual(lines(text).slice(1), expected, filter)
  }
})

test('schema lists nested fields', async () => {
  const text = await marquetry('schema', files.values)
  assert.match(text, /^struct +struct +yes +group\n {2}at +timestamp\[ns\] +yes +INT64 TIMESTAMP/m)
  const fields = JSON.parse(await marquetry('schema', files.values, '--json'))
  const { type, metadata } = fields.find(({ name }) => name === 'uuid')
  assert.equal(type, 'fixed_size_binary[16]')
  assert.equal(metadata['ARROW:extension:name'], 'arrow.uuid')
})

test('meta agrees with pyarrow', async () => {
  const expected = await describeFile(orders)
  const found = JSON.parse(await marquetry('meta', orders, '--json'))
  const sizes = (chunks) => chunks.map(({ offset, compressedSize }) => [offset, compressedSize])
  assert.deepEqual(
    [found.numRows, found.byteLength, found.keyValue.origin],
    [5000, expected.byteLength, 'ünïcode'],
  )
  assert.deepEqual(
    found.rowGroups.map(({ columnChunks }) => sizes(columnChunks)),
    expected.rowGroups.map(({ columns }) => sizes(columns)),
  )
  assert.match(await marquetry('meta', files.values, '--json'), /"min":-9223372036854775808,/)
  const text = await marquetry('meta', orders)
  for (const line of [/^rows +5,000$/m, /^city .* SNAPPY /m, /^ +2 +1,000 /m, /^origin +ünïcode$/m])
    assert.match(text, line)
})

test('a string that is not UTF-8 names the flag that replaces its bytes', async () => {
  const odd = await writeFiles('odd_values')
  const args = ['cat', odd['invalid-plain'], '-c', 'text,list']
  assert.match((await attempt(...args)).stderr, /CORRUPT.*--replace-invalid-utf8/)
  const repaired = await marquetry('cat', odd.repaired, '-c', 'text,list')
  assert.equal(await marquetry(...args, '--replace-invalid-utf8'), repaired)
})
