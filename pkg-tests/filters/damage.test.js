// Damaged page indexes, Bloom filters and statistics can give wrong pruning, but never a trap or a hang.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { tableFromIPC } from '@uwdata/flechette'
import { Random } from '../damage/random.js'
import { writeFiles } from '../support/files.js'
import { describeFile } from '../support/oracle.js'
import { importEntry } from '../support/package.js'
import { randomFilter } from './generate.js'
import { loadColumns } from './naive.js'

const { readParquet, ParquetError } = await importEntry('marquetry')
const { small } = await writeFiles('filters')
const CASES = Number(process.env.DAMAGE_CASES ?? 4000)

test('filtered reads of damaged indexes give rows or a coded error', async () => {
  const sound = readFileSync(small)
  const columns = await loadColumns(small)
  const last = (await describeFile(small)).rowGroups.at(-1).columns.at(-1)
  const indexStart = last.offset + last.compressedSize
  const footerStart = sound.length - 8 - sound.readUInt32LE(sound.length - 8)
  assert.ok(footerStart - indexStart > 3000, 'The indexes lie between the data and the footer.')
  let failures = 0
  for (let seed = 0; seed < CASES; seed++) {
    const random = new Random(seed)
    const bytes = Buffer.from(sound)
    const isInFooter = seed % 5 === 0
    const [start, end] = isInFooter ? [footerStart, sound.length - 8] : [indexStart, footerStart]
    for (let left = isInFooter ? 1 : random.pick([3, 20, 100]); left > 0; left--) {
      const at = start + random.below(end - start)
      bytes[at] = random.pick([0, 255, bytes[at] + 2, bytes[at] - 2, random.below(256)])
    }
    const slow = { byteLength: bytes.length, slice: async (from, to) => bytes.subarray(from, to) }
    const options = { filter: randomFilter(random, columns), offset: random.pick([0, 0, 30, 200]) }
    try {
      const ipc = await readParquet(seed % 2 ? slow : bytes, options)
      if (!isInFooter) assert.ok(tableFromIPC(ipc).numRows <= columns.id.cells.length)
    } catch (error) {
      const isCoded = error instanceof ParquetError && error.code !== 'INTERNAL'
      assert.ok(isCoded, `Seed ${seed}: ${error.stack}`)
      failures++
    }
  }
  assert.ok(failures > 0 && failures < CASES / 2, `${failures} reads failed.`)
})
