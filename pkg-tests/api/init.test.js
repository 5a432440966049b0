// Each case needs a process in which the module is not loaded yet.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { importEntry, wasmPath } from '../support/package.js'
import { runScript } from '../support/script.js'

const { init, readParquet } = await importEntry('marquetry')
const { orders } = await writeFiles('basics')

const STARTS = {
  'no init': '',
  'init()': 'await init()',
  'two inits at once': 'await Promise.all([init(), init()])',
  'init(bytes)': 'await init(readFileSync(wasm))',
  'init(module)': 'await init(new WebAssembly.Module(readFileSync(wasm)))',
  'init(path)': 'await init(wasm)',
  'init(the exported .wasm)':
    "await init(new URL(import.meta.resolve('marquetry/marquetry.wasm')))",
  'a failed init': 'await init(new Uint8Array(8)).then(() => process.exit(1), () => {})',
}

for (const [name, start] of Object.entries(STARTS)) {
  test(`readParquetSync works in Node after ${name}, and the process ends`, async () => {
    const script = `
      import { readFileSync } from 'node:fs'
      import { init, readParquetSync } from 'marquetry'
      const [, file, wasm] = process.argv
      ${start}
      process.stdout.write(readParquetSync(file))`
    await assertReadsAs(await runScript(script, orders, wasmPath), orders)
  })
}

test('a module that cannot load is INIT, and reads still work', async () => {
  const emptyModule = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])
  await assert.rejects(init(new Uint8Array(8)), parquetError('INIT'))
  await assert.rejects(init(emptyModule), parquetError('INIT', /not marquetry's/))
  await assert.rejects(init(`${wasmPath}.missing`), parquetError('INIT', /missing/))
  await assert.rejects(init(42), parquetError('INVALID_OPTION', /init\(\)/))
  await assertReadsAs(await readParquet(orders), orders)
})
