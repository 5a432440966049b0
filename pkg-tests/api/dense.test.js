// A batch has a validity buffer exactly when it has a null, whatever the schema and pages say.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { quirk, writeFiles } from '../support/files.js'
import { listMessages } from '../support/messages.js'
import { assertReadsAs } from '../support/oracle.js'
import { collect } from '../support/outputs.js'
import { importEntry } from '../support/package.js'

const { openParquet } = await importEntry('marquetry')
const files = await writeFiles('basics')

/** For a stream of one column, whose first buffer is its validity. */
function assertValidityOnlyAround(nullRow, ipc, label) {
  const batches = listMessages(ipc).filter(({ kind }) => kind === 'batch')
  assert.ok(batches.length > 0)
  let start = 0
  for (const { rows, nodes, buffers } of batches) {
    const hasNull = start <= nullRow && nullRow < start + rows
    const found = { nulls: nodes[0].nullCount, hasValidity: buffers[0].length > 0 }
    const expected = { nulls: Number(hasNull), hasValidity: hasNull }
    assert.deepEqual(found, expected, `${label}, from row ${start}: ${JSON.stringify(found)}`)
    start += rows
  }
}

for (const name of ['one-null-v1', 'one-null-v2', 'one-null-polars']) {
  for (const batchSize of [61, 512, 2048, 65_536]) {
    test(`one null in a first, last or boundary row: ${name}, ${batchSize} a batch`, async () => {
      const file = await openParquet(files[name])
      for (const dictionary of [false, true]) {
        const options = { batchSize, dictionary }
        await assertReadsAs(await file.read(options), files[name], options)
        for (const { name: column } of file.schema) {
          const chunks = await collect(file.stream({ ...options, columns: [column] }))
          assertValidityOnlyAround(Number(column.split(' ')[1]), chunks, column)
        }
      }
    })
  }
}

const QUIRKS = {
  'levels that are bit-packed ones give no validity buffer': ['dense-bit-packed', Number.NaN],
  'the levels decide, and not a null_count of 0': ['null-count-wrong', 200],
}
for (const [title, [name, nullRow]] of Object.entries(QUIRKS)) {
  test(title, async () => {
    const file = await openParquet(quirk(name))
    assert.equal(file.schema[0].nullable, true)
    for (const batchSize of [1, 7, 64, 65_536]) {
      const ipc = await file.read({ batchSize })
      assertValidityOnlyAround(nullRow, ipc, name)
      await assertReadsAs(ipc, quirk(name))
    }
  })
}
