import assert from 'node:assert/strict'
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { attempt, makeFolder, marquetry, shell } from '../cli/bin.js'
import { hostBucket, loadObjects } from './stores.js'
import { assertLikeDuckDb, listPaths, root } from './support.js'

const drifting = join(root, 'drifting')
const paths = listPaths('drifting')
const typed = (name) => join(root, `types/${name}.parquet`)

test('the command takes a folder, a glob, several files and a bucket', async (t) => {
  const { origin } = await hostBucket(t, loadObjects('drifting', 'a/'))
  const query = [
    '-c',
    'id,city',
    '-w',
    'year >= 2023',
    '--order-by',
    'small desc',
    '--row-number',
    'n',
  ]
  const sql = 'SELECT id, city, n FROM t WHERE year >= 2023 ORDER BY small DESC NULLS LAST, n'
  const cases = []
  for (const sources of [
    [drifting],
    [`${drifting}/**/*.parquet`],
    [paths[0], join(drifting, 'year=2023'), ...paths.slice(4)],
    ['s3://lake/a/', '--endpoint', origin],
  ]) {
    const output = join(makeFolder(), 'out.arrows')
    await marquetry('convert', ...sources, output, ...query)
    cases.push({ sql, ipc: readFileSync(output), label: sources })
  }
  assertLikeDuckDb(paths, cases)
})

test('each command describes or prints a dataset', async () => {
  assert.equal(await marquetry('count', drifting, '-w', 'city = 007'), '200\n')
  assert.match(await marquetry('schema', drifting), /\nyear +int64.*\ncity +utf8.*\n$/)
  assert.doesNotMatch(await marquetry('schema', drifting, '--ts', '--no-partitioning'), /year/)
  assert.match(await marquetry('meta', drifting), /rows +900\n.*files +7\n.*year, city\n.* 150 /s)
  assert.match(
    await marquetry('explain', drifting, '-w', 'year = -2'),
    /files +1 of 7\n.* 150 +- .* 0 +partition /s,
  )
  const last = await marquetry(
    'tail',
    drifting,
    '-n',
    '1',
    '-c',
    'id',
    '--file-name',
    'f',
    '--format',
    'csv',
  )
  assert.equal(last, `id,f\n899,${paths.at(-1)}\n`)
  const piped = await shell(
    'cat "$1" | "$0" cat - "$2" --union -w "v < 0"',
    typed('int8'),
    typed('int64'),
  )
  assert.equal(piped.stdout, '{"v":-128}\n{"v":-9223372036854775808}\n')
})

test('--take counts through all the files', async () => {
  const flags = ['--take', '899,0,450', '-c', 'id', '--format', 'csv']
  assert.equal(await marquetry('cat', drifting, ...flags), 'id\n899\n0\n450\n')
})

test('a mismatch names the flag, and no input is written over', async () => {
  const mismatch = await attempt('count', typed('int8'), typed('int64'), '-w', 'v < 0')
  assert.equal(mismatch.code, 1)
  assert.match(mismatch.stderr, /SCHEMA_MISMATCH.*with --union/)
  const folder = makeFolder()
  const [a, b, c] = ['a', 'b', 'c'].map((name) => join(folder, `${name}.parquet`))
  for (const path of [a, b, c]) cpSync(typed('int8'), path)
  for (const operands of [
    [folder, b],
    [a, b, c],
  ]) {
    assert.equal((await attempt('convert', ...operands, '--format', 'csv')).code, 2)
    assert.deepEqual(readFileSync(operands.at(-1)), readFileSync(a))
  }
})
