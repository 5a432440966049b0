// Any mix of options gives the rows that pyarrow reads and a naive filter keeps.
// FILTER_CASES sets the number of cases for each file. The other entries run a third of them.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { inspect } from 'node:util'
import { describeEntries } from '../conformance/entries.js'
import { Random } from '../damage/random.js'
import { writeFiles } from '../support/files.js'
import { assertReadsAs, describeFile } from '../support/oracle.js'
import { collect, joinBatches } from '../support/outputs.js'
import { slowSource } from '../support/sources.js'
import { randomClauses, randomFilter, times } from './generate.js'
import { findRows, loadColumns } from './naive.js'

const CASES = Number(process.env.FILTER_CASES ?? 60)
const NESTED = ['user.age', 'user.home.city', 'user.tags']
const files = Object.entries(await writeFiles('filters')).filter(([name]) => /^mixed/.test(name))

function randomOptions(random, columns, names) {
  const sometimes = (odds, make) => (random.below(odds) === 0 ? make() : undefined)
  const size = () => random.below(random.pick([3, 200, 3000, 7000]))
  const paths = names.includes('user') ? [...names, ...NESTED, 'list', 'user'] : names
  const chosen = new Set(times(1 + random.below(4), () => random.pick(paths)))
  return {
    filter: random.below(8) === 0 ? undefined : randomFilter(random, columns),
    columns: random.below(20) === 0 ? undefined : [...chosen.add('id')],
    rowGroups: sometimes(4, () => times(random.below(4), () => random.below(3))),
    offset: sometimes(3, size),
    limit: sometimes(3, size),
    batchSize: sometimes(2, () => random.pick([7, 64, 150, 1000, 1025])),
    dictionary: sometimes(3, () => random.below(4) > 0),
    decimal: sometimes(5, () => random.pick(['string', 'float64'])),
  }
}

async function check(sources, path, matches, { filter, rowGroups, ...options }, readsWhole) {
  const { offset = 0, limit = Number.POSITIVE_INFINITY, columns, dictionary, decimal } = options
  const rows = matches.slice(offset, offset + limit)
  const select = columns?.map((name) => name.split('.'))
  for (const [index, pruning] of [true, true, false].entries()) {
    const file = await sources[index]()
    const choice = { filter, rowGroups, pruning }
    const read = { ...choice, ...options }
    const batches = readsWhole === (index === 1) ? await collect(file.batches(read)) : []
    const ipc = batches.length > 0 ? joinBatches(batches) : await file.read(read)
    await assertReadsAs(ipc, path, { select, dictionary, decimal, rows })
    assert.equal(await file.count(choice), matches.length)
    file.close()
  }
}

describeEntries('random reads', {}, ({ openParquet }, entry) => {
  const cases = entry === 'marquetry' ? CASES : CASES / 3
  for (const [name, path] of files) {
    test(name, async () => {
      const columns = await loadColumns(path)
      const { rowGroups } = await describeFile(path)
      const groupOf = rowGroups.flatMap(({ numRows }, index) => Array(numRows).fill(index))
      const bytes = readFileSync(path)
      const names = (await openParquet(bytes)).schema.map((field) => field.name)
      // Only a slow source prefetches.
      const [fast, slow] = [() => openParquet(bytes), () => openParquet(slowSource(path))]
      let selective = 0
      for (let seed = 0; seed < cases; seed++) {
        const random = new Random(`${name} ${seed}`)
        const options = randomOptions(random, columns, names)
        if (seed % 10 === 9) options.filter = randomClauses(random, columns)
        const found = findRows(columns, options.filter ?? {})
        const matches = found.filter((row) => options.rowGroups?.includes(groupOf[row]) ?? true)
        if (found.length > 0 && found.length < groupOf.length) selective++
        const sources = [fast, slow, random.pick([fast, slow])]
        await check(sources, path, matches, options, seed % 2 === 0).catch((cause) => {
          const text = inspect(options, { depth: null, breakLength: 200 })
          assert.fail(`Seed ${seed}, ${text}: ${cause.message.slice(0, 400)}`)
        })
      }
      assert.ok(selective > cases / 4, `Only ${selective} filters kept some rows and not all.`)
    })
  }
})
