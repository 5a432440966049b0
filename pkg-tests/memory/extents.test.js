import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { hostDuring } from '../remote/host.js'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { importEntry } from '../support/package.js'

const { openParquet, readParquetSync } = await importEntry('marquetry')
const files = await writeFiles('extents')

/** Stands in for a Buffer that has `gap` zeros after its first four bytes. */
function withGap(gap) {
  const stored = readFileSync(files[`gap-${gap}`])
  return {
    length: stored.length + gap,
    subarray(start, end) {
      const at = (index) => (index < 4 ? stored[index] : index < 4 + gap ? 0 : stored[index - gap])
      return Buffer.alloc(end - start).map((_, index) => at(start + index))
    },
  }
}

const READS = [
  [{}, {}],
  [{ offset: 70_999, limit: 2 }, { rows: [70_999, 71_000] }],
  [{ filter: { x: { $in: [5, 50_000, 99_999] } } }, { rows: [5, 50_000, 99_999] }],
]

for (const [place, gap] of Object.entries({
  'across 4 GiB': 2 ** 32 - 200_000,
  'at 20 GB': 2e10,
})) {
  test(`a column ${place} reads right`, async (t) => {
    const bytes = withGap(gap)
    const source = { byteLength: bytes.length, slice: bytes.subarray }
    const server = await hostDuring(t, bytes)
    for (const [options, expected] of READS) {
      await assertReadsAs(readParquetSync(source, options), files['gap-0'], expected)
      for (const file of [await openParquet(source), await openParquet(server.url)]) {
        assert.equal(file.columnChunks(0)[0].offset, 4 + gap)
        await assertReadsAs(await file.read(options), files['gap-0'], expected)
      }
    }
  })
}

test('a read of over 500,000 columns is LIMIT, and one of a few works', async () => {
  const file = await openParquet(files['too-wide'])
  await assert.rejects(file.read(), parquetError('LIMIT', /Select fewer/))
  assert.ok((await file.read({ columns: ['7'] })).length > 0)
})
