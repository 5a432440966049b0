// Any mix of take, orderBy and filters gives the rows that DuckDB does, with pyarrow's values.
// ORDER_CASES sets the number of cases for each file.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { inspect } from 'node:util'
import { tableFromIPC } from 'apache-arrow'
import { Random } from '../damage/random.js'
import { times } from '../filters/generate.js'
import { writeFiles } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { collect, joinBatches } from '../support/outputs.js'
import { importEntry } from '../support/package.js'
import { slowSource } from '../support/sources.js'
import { KEYS, randomRead } from './generate.js'

const CASES = Number(process.env.ORDER_CASES ?? 25)
const files = Object.entries(await writeFiles('filters')).filter(([name]) => /^mixed/.test(name))
const main = await importEntry('marquetry')
const worker = await importEntry('marquetry/worker')

function askDuckDb(path, names, queries) {
  const columns = names.filter((name) => [...KEYS, 'user', 'list', 'map'].includes(name))
  const script = fileURLToPath(new URL('expected.py', import.meta.url))
  const input = JSON.stringify({ path, columns, queries })
  return JSON.parse(
    execFileSync(process.env.MARQUETRY_PYTHON, [script], { input, maxBuffer: 2 ** 28 }),
  )
}

async function check(file, path, options, matches, output) {
  const { offset = 0, limit = Number.POSITIVE_INFINITY, columns, dictionary } = options
  const rows = matches.slice(offset, offset + limit)
  const numbered = await file.read({ ...options, columns: columns.slice(1), rowNumber: 'n' })
  assert.deepEqual(Array.from(tableFromIPC(numbered).getChild('n'), Number), rows)
  const { filter, take, rowGroups, orderBy, pruning } = options
  assert.equal(await file.count({ filter, take, rowGroups, orderBy, pruning }), matches.length)
  if (columns.length === 0) return
  const parts = rows.length === 0 || output === 'read' ? [] : await collect(file[output](options))
  const ipc = output === 'batches' ? joinBatches(parts) : parts
  const select = columns.map((name) => name.split('.'))
  await assertReadsAs(ipc.length > 0 ? ipc : await file.read(options), path, {
    select,
    dictionary,
    rows,
  })
}

for (const [name, path] of files) {
  test(`random ordered reads of ${name}`, async () => {
    const bytes = readFileSync(path)
    const names = (await main.openParquet(bytes)).schema.map((field) => field.name)
    const random = new Random(name)
    const reads = times(CASES, () => randomRead(random, names))
    const queries = reads.map(({ sql }) => sql)
    const answers = askDuckDb(path, names, queries)
    assert.ok(answers.filter((rows) => rows.length > 1).length > CASES / 3)
    for (const [seed, { options }] of reads.entries()) {
      for (const [entry, source, pruning, output] of [
        [main, bytes, true, 'read'],
        [main, slowSource(path), true, 'batches'],
        [seed % 2 ? main : worker, seed % 4 < 2 ? bytes : slowSource(path), false, 'stream'],
      ]) {
        const file = await entry.openParquet(source)
        await check(file, path, { ...options, pruning }, answers[seed], output).catch((cause) => {
          const text = inspect(options, { depth: null, breakLength: 200, maxArrayLength: 9 })
          assert.fail(`Case ${seed}, ${output}, ${text}: ${cause.message.slice(0, 400)}`)
        })
        file.close()
      }
    }
  })
}
