// A process lives exactly as long as it awaits a worker.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { flightsPath } from '../support/files.js'
import { runScript } from '../support/script.js'

const ENDINGS = {
  'a finished read': 'await file.read({ columns: ["delay"] })',
  'a loop that is left': 'for await (const batch of file.batches()) break',
  'a read that is never finished': 'globalThis.kept = file.batches(); await kept.next()',
}

for (const [name, statement] of Object.entries(ENDINGS)) {
  test(`the process ends after ${name}, before any worker does`, async () => {
    const output = await runScript(
      `import { openParquet } from 'marquetry/worker'
      const workers = []
      process.on('worker', (worker) => workers.push(worker))
      const file = await openParquet(process.argv[1], { workers: 2 })
      ${statement}
      process.once('beforeExit', () => console.log(workers.filter((it) => it.threadId > 0).length))`,
      flightsPath,
    )
    assert.equal(String(output).trim(), '2')
  })
}
