// Small files, each with a trait that a common writer does not show.
import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { quirk, quirksFolder, writeFiles } from '../support/files.js'
import { describeEntries, refusesCodec } from './entries.js'
import { ALL_WAYS, assertReadsInWays, assertSurvivesReexport } from './ways.js'

const cases = JSON.parse(readFileSync(join(quirksFolder, 'cases.json')))
const crafted = await writeFiles('crafted')

const arrowsBeside = (path) => path.replace(/parquet$/, 'arrows')

test('cases.json lists every quirk', () => {
  const files = readdirSync(quirksFolder).filter((name) => name.endsWith('.parquet'))
  const listed = Object.keys(cases).map((name) => `${name}.parquet`)
  assert.deepEqual(listed.sort(), files.sort())
})

describeEntries('quirks', {}, ({ openParquet }, entry) => {
  for (const [name, { trait }] of Object.entries(cases)) {
    test(`${name}: ${trait}`, async () => {
      const expected = { path: quirk(name), arrows: arrowsBeside(quirk(name)) }
      const file = await openParquet(expected.path)
      if (await refusesCodec(entry, file)) return
      await assertReadsInWays(file, ALL_WAYS, expected)
      await assertSurvivesReexport(file, expected)
    })
  }

  for (const [name, path] of Object.entries(crafted)) {
    if (name.startsWith('refused-')) continue
    test(name, async () => {
      const arrows = existsSync(arrowsBeside(path)) ? arrowsBeside(path) : undefined
      const file = await openParquet(path)
      if (await refusesCodec(entry, file)) return
      await assertReadsInWays(file, ALL_WAYS, { path, arrows })
    })
  }
})
