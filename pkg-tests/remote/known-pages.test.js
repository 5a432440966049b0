// Without a page index, an open file remembers where the pages are that its reads have walked.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { tableFromIPC } from '@uwdata/flechette'
import { Random } from '../damage/random.js'
import { writeFiles, writeTallTrips } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { importEntry } from '../support/package.js'
import { slowSource } from '../support/sources.js'

const { openParquet, readParquet } = await importEntry('marquetry')
const files = Object.entries(await writeFiles('unindexed'))

const toRows = (ipc) => tableFromIPC(ipc).toArray()
const sum = (ranges) => ranges.reduce((bytes, [start, end]) => bytes + end - start, 0)

test('20 reads of 100 rows from row 900,000 fetch little more than the first', async (context) => {
  const path = (await writeTallTrips()).once
  const source = slowSource(path)
  const file = await openParquet(source)
  const fetched = []
  const results = []
  for (let offset = 900_000; offset < 902_000; offset += 100) {
    results.push(await file.read({ offset, limit: 100 }))
    fetched.push(sum(source.ranges.splice(0)))
  }
  const rows = Array.from({ length: 100 }, (_, row) => 901_900 + row)
  await assertReadsAs(results.at(-1), path, { rows })
  const [first, ...later] = fetched
  const laterBytes = later.reduce((a, b) => a + b)
  context.diagnostic(`Of ${source.byteLength} bytes: ${first}, and then ${laterBytes} in all`)
  assert.ok(first <= source.byteLength)
  assert.ok(laterBytes < 100_000)
})

for (const [name, path] of files) {
  const ipc = await readParquet(path)
  await assertReadsAs(ipc, path)
  const all = toRows(ipc)

  test(`${name}: reads in any order, and at once, give the right rows`, async () => {
    const random = new Random(name)
    for (const source of [readFileSync(path), slowSource(path)]) {
      const file = await openParquet(source)
      const check = async () => {
        const offset = random.pick([random.below(all.length), 8999 + random.below(3)])
        const options = { offset, limit: random.pick([1, 1, 40, 1500]), pruning: offset % 2 === 0 }
        const expected = all.slice(offset, offset + options.limit)
        assert.deepEqual(toRows(await file.read(options)), expected, JSON.stringify(options))
      }
      for (let round = 0; round < 20; round++) await Promise.all([check(), check(), check()])
      if (!('id' in all[0])) continue
      const ids = Array.from({ length: 12 }, (_, at) => at * 3300 + random.below(3300))
      const expected = ids.map((id) => all[id])
      assert.deepEqual(toRows(await file.read({ filter: { id: { $in: ids } } })), expected)
    }
  })

  test(`${name}: explain() and a second read go straight to the walked pages`, async () => {
    const bytes = readFileSync(path)
    const file = await openParquet(bytes)
    const options = { offset: 24_000, limit: 10 }
    const before = await file.explain(options)
    await file.read(options)
    const after = await file.explain(options)
    const [most, least] = [before, after].map(({ ranges }) => sum(ranges.map(Object.values)))
    assert.ok(least < most / 4, `${least} of ${most} bytes`)

    // Spoiling every other byte shows that the read parses none of them.
    const sound = Buffer.from(bytes)
    bytes.fill(255)
    for (const { start, end } of after.ranges) sound.copy(bytes, start, start, end)
    assert.deepEqual(toRows(await file.read(options)), all.slice(24_000, 24_010))
  })
}
