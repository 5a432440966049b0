// Small files, each with a fault that some writer has. See tests/fixtures/writer-faults/write.py.
import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { tableFromIPC } from '@uwdata/flechette'
import { root } from '../../scripts/system/paths.js'
import { assertReadsAs } from '../support/oracle.js'
import { importEntry } from '../support/package.js'
import { ALL_WAYS, assertReadsInWays } from './ways.js'

const folder = join(root, 'tests/fixtures/writer-faults')
const cases = JSON.parse(readFileSync(join(folder, 'cases.json')))
const { readRows } = await importEntry('marquetry/rows')

const toRows = (ipc) => tableFromIPC(ipc).toArray()

/** A case's filter is one column and the value that it must equal. */
function matches(row, filter) {
  const [[name, value]] = Object.entries(filter)
  if (!(row[name] instanceof Uint8Array)) return row[name] === value
  return Buffer.from(row[name]).toString('hex') === value.replaceAll('-', '')
}

test('cases.json lists every file', () => {
  const files = readdirSync(folder).filter((name) => name.endsWith('.parquet'))
  const listed = Object.keys(cases).map((name) => `${name}.parquet`)
  assert.deepEqual(listed.sort(), files.sort())
})

for (const entry of ['marquetry', 'marquetry/slim', 'marquetry/worker']) {
  const { openParquet } = await importEntry(entry)

  describe(`writers' faults through ${entry}`, () => {
    for (const [name, { trait, options, range, filter, rows }] of Object.entries(cases)) {
      test(`${name}: ${trait}`, async () => {
        const [path, arrows] = ['parquet', 'arrows'].map((end) => join(folder, `${name}.${end}`))
        const file = await openParquet(path)
        const all = toRows(new Uint8Array(readFileSync(arrows)))
        if (options) await assertReadsAs(await file.read(options), path, { arrows })
        // pyarrow's validation refuses these times.
        else if (name === 'time-outside-day') assert.deepEqual(toRows(await file.read()), all)
        else await assertReadsInWays(file, ALL_WAYS, { path, arrows })

        for (const pruning of [true, false]) {
          if (range) {
            const expected = all.slice(range.offset, range.offset + range.limit)
            assert.deepEqual(toRows(await file.read({ ...range, pruning })), expected)
          }
          if (filter) {
            const expected = all.filter((row) => matches(row, filter))
            assert.equal(expected.length, rows)
            assert.deepEqual(toRows(await file.read({ filter, pruning })), expected)
            assert.equal(await file.count({ filter, pruning }), rows)
          }
        }
      })
    }
  })
}

for (const [name, { objects }] of Object.entries(cases).filter(([, it]) => it.objects)) {
  test(`${name} as rows`, async () => {
    const rows = await readRows(join(folder, `${name}.parquet`))
    assert.deepEqual(
      rows.map(({ x }) => String(Object.values(x))),
      objects,
    )
  })
}
