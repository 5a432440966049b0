import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { corpusFile, needsCorpus } from '../support/corpus.js'
import { watchInstances } from '../support/instances.js'
import { assertReadsAs } from '../support/oracle.js'
import { importEntry, wasmPath } from '../support/package.js'

const instances = watchInstances()
const { init } = await importEntry('marquetry')
const { openParquet } = await importEntry('marquetry/worker')

test('a message is whole wherever in a read the memory grows', needsCorpus, async () => {
  const path = corpusFile('nested_structs.rust.parquet')
  await init(readFileSync(wasmPath))
  const [{ memory }] = instances
  const files = []
  let growths = 0
  // Each open footer leaves a different amount of room for the next read.
  while (files.length < 200) {
    const file = await openParquet(path)
    files.push(file)
    const before = memory.buffer.byteLength
    const ipc = await file.read({ limit: 0 })
    if (memory.buffer.byteLength === before) continue
    growths++
    await assertReadsAs(ipc, path, { rows: [] })
  }
  assert.ok(growths > 5, `The memory grew in only ${growths} reads.`)
})
