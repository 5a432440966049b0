// Small pages that yield far more than their headers give must fail before they take the memory.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { parquetError } from '../support/errors.js'
import { watchInstances } from '../support/instances.js'
import { importEntry } from '../support/package.js'
import { Anatomy } from './anatomy.js'
import { ENTRIES, MODULES, seedsFolder } from './paths.js'
import { field } from './thrift.js'

const MOST_MEMORY = 64 * 2 ** 20
const [RAW, REPEATED, COMPRESSED] = [0, 1, 2]

const instances = watchInstances()

function block(type, size, content) {
  const header = Buffer.alloc(3)
  header.writeUIntLE((size << 3) | (type << 1), 0, 3)
  return Buffer.concat([header, Buffer.from(content)])
}

/** A Zstandard frame. It ends with an empty block that is flagged as the last. */
function frame(header, ...blocks) {
  return Buffer.concat([
    Buffer.of(0x28, 0xb5, 0x2f, 0xfd, ...header),
    ...blocks,
    Buffer.of(1, 0, 0),
  ])
}

const windowOf = (log) => [0, (log - 10) << 3]
const repeats = Array(2000).fill(block(REPEATED, 2 ** 17, [7]))
/** No literals, and 32,512 matches of 65,539 bytes that take two bytes each. */
const matches = [0, 255, 0, 0, 0x54, 0, 0, 52, ...Array(2 * 32_512).fill(0), 1]

const FRAMES = {
  'a window of 128 MiB': frame(windowOf(27), ...repeats),
  'a single segment of 128 MiB': frame([0xa0, 0, 0, 0, 8], ...repeats),
  'one block of 2 GB': frame(
    windowOf(20),
    block(RAW, 8, '12345678'),
    block(COMPRESSED, matches.length, matches),
  ),
}

function asFirstPage(body) {
  const anatomy = new Anatomy(readFileSync(join(seedsFolder, 'zstd-v1.parquet')))
  const [page] = anatomy.pages()
  field(page.header, 3).value = BigInt(body.length)
  anatomy.replacePage(page, body)
  return anatomy.toBytes()
}

for (const [module, path] of Object.entries(MODULES)) {
  for (const [name, body] of Object.entries(FRAMES)) {
    test(`Zstandard with ${name}, in the ${module} module`, async () => {
      const { init, readParquet } = await importEntry(ENTRIES[module])
      await init(readFileSync(path))
      await assert.rejects(readParquet(asFirstPage(body)), parquetError('CORRUPT', /decompress/))
      const { byteLength } = instances.at(-1).memory.buffer
      assert.ok(byteLength <= MOST_MEMORY, `It took ${byteLength} bytes.`)
    })
  }
}
