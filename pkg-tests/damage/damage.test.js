// Damaged files give a coded error or valid Arrow, in both modules.
// DAMAGE_CASES sets how many cases each module gets, and DAMAGE_FIRST the number of the first.
import assert from 'node:assert/strict'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { test } from 'node:test'
import { workFolder } from '../../scripts/system/paths.js'
import { quirksFolder, writeFiles } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { importEntry } from '../support/package.js'
import { Anatomy } from './anatomy.js'
import { prepareCases } from './cases.js'
import { MODULES, seedsFolder } from './paths.js'
import { runTrial, startValidator } from './trial.js'

const MOST_SHOWN = 20
const count = Number(process.env.DAMAGE_CASES ?? 4000)
const first = Number(process.env.DAMAGE_FIRST ?? 0)

const { readParquetSync } = await importEntry('marquetry')
const goodPath = join(seedsFolder, 'zstd-v2.parquet')
const gzipPath = join(seedsFolder, 'gzip-v1.parquet')
/** Sound files that read. */
const paths = [
  ...[seedsFolder, quirksFolder].flatMap((folder) =>
    readdirSync(folder).map((name) => join(folder, name)),
  ),
  ...Object.values(await writeFiles('crafted')),
].filter((path) => /^(?!refused).*\.parquet$/.test(basename(path)))

/** Saves a file for each kind of fault, and says what went wrong with it. */
function describeFaults(module, faults) {
  const makeCase = prepareCases(paths, module)
  const folder = join(workFolder, 'damage')
  mkdirSync(folder, { recursive: true })
  const kinds = new Map(faults.map((it) => [it.fault.replace(/\d+/g, ''), it]))
  const described = [...kinds.values()].slice(0, MOST_SHOWN).map(({ number, fault }) => {
    const { bytes, label } = makeCase(number)
    const path = join(folder, `${module}-${number}.parquet`)
    writeFileSync(path, bytes)
    return `${path}: ${label}\n${fault}`
  })
  return [`${faults.length} cases failed.`, ...described].join('\n\n')
}

for (const [module, wasmPath] of Object.entries(MODULES)) {
  test(`${count} damaged files in the ${module} module`, async (context) => {
    const task = { wasmPath, module, paths, goodPath, gzipPath, first, count }
    const { tally, faults, goodOutput, gzipCode } = await runTrial(task)
    context.diagnostic(JSON.stringify(tally))
    if (faults.length > 0) assert.fail(describeFaults(module, faults))
    await assertReadsAs(goodOutput, goodPath)
    assert.equal(gzipCode, module === 'slim' ? 'UNSUPPORTED' : undefined, 'which module ran')
    if (count >= 1000) {
      for (const verdict of ['accepted', 'CORRUPT', 'TRUNCATED']) assert.ok(tally[verdict], verdict)
    }
  })
}

test('a file that is taken apart and put together unharmed reads as before', () => {
  for (const path of paths) {
    const file = readFileSync(path)
    const anatomy = new Anatomy(file)
    for (const page of anatomy.pages().reverse()) anatomy.replacePage(page, page.body)
    assert.deepEqual(readParquetSync(anatomy.toBytes()), readParquetSync(file), path)
  }
})

test('the validator notices bad text and missing rows', async () => {
  const sound = Buffer.from(readParquetSync(goodPath))
  const broken = Buffer.from(sound).fill(0xff, sound.indexOf('walnut'), sound.indexOf('walnut') + 1)
  const validator = startValidator()
  validator.check({ number: 0, output: sound, rows: 300 })
  validator.check({ number: 1, output: broken })
  validator.check({ number: 2, output: sound, rows: 301 })
  assert.deepEqual(
    (await validator.finish()).map(({ number }) => number),
    [1, 2],
  )
})
