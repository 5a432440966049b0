// Whatever a host does to an encrypted file, a read gives the right rows or a coded error.
// TAMPER_CASES sets how many bytes of each kind of module are changed.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { TYPES, takeApart } from '../encryption/anatomy.js'
import { BLOOM_KEYS, takeBloomFileApart } from '../encryption/apache.js'
import { written } from '../encryption/files.js'
import { needsCorpus } from '../support/corpus.js'
import { parquetError } from '../support/errors.js'
import { assertReadsAs } from '../support/oracle.js'
import { importEntry } from '../support/package.js'
import { Random } from './random.js'
import { field } from './thrift.js'
import { startValidator } from './trial.js'

const { openParquet, readParquet } = await importEntry('marquetry')
const count = Number(process.env.TAMPER_CASES ?? 24)
const CODES_FOR_DAMAGE = /^(DECRYPTION|ENCRYPTED|CORRUPT|TRUNCATED|NOT_PARQUET|UNSUPPORTED|LIMIT)$/
const refused = parquetError('DECRYPTION')

function change(file, position, random) {
  const bytes = Buffer.from(file)
  bytes[position] ^= 1 + random.below(255)
  return bytes
}

/** Each byte of the length, both ends of the nonce and of the tag, and then any. */
function pickPosition({ start, end }, number, random) {
  const edges = [start, start + 1, start + 2, start + 3, start + 4, start + 15, end - 16, end - 1]
  return edges[number] ?? start + random.below(end - start)
}

async function changeEachKind(anatomy, modules, decryption, optionsFor) {
  for (const type of new Set(modules.map((module) => module.type))) {
    const random = new Random(type)
    for (let number = 0; number < count; number++) {
      const module = random.pick(modules.filter((it) => it.type === type))
      const position = pickPosition(module, number, random)
      const bytes = change(anatomy.bytes, position, random)
      const source = number % 2 ? bytes : new Blob([bytes])
      const reading = readParquet(source, { decryption, ...optionsFor(module) })
      await assert.rejects(reading, refused, `${TYPES[type]}, byte ${position - module.start}`)
    }
  }
}

for (const name of ['uniform', 'columns', 'signed']) {
  test(`${name}: any changed byte of a module that a read uses is DECRYPTION`, async () => {
    const anatomy = takeApart(written[name])
    // A filter on `id` uses its column index, and the offset index of each column.
    const modules = anatomy.modules().filter(({ type, column }) => type !== 6 || column === 0)
    assert.equal(new Set(modules.map(({ type }) => type)).size, 6)
    if (!anatomy.isSigned) modules.push(anatomy.footerModule)
    await changeEachKind(anatomy, modules, written[name].decryption, ({ type, rowGroup }) =>
      type >= 6 ? { filter: { id: rowGroup * 60 + 30 } } : {},
    )
  })
}

test('so is one of a Bloom filter', needsCorpus, async () => {
  const anatomy = takeBloomFileApart()
  const modules = anatomy.modules().filter(({ type, column }) => type >= 8 && column === 0)
  assert.equal(modules.length, 2)
  await changeEachKind(anatomy, modules, BLOOM_KEYS, () => ({ filter: { double_field: 3.25 } }))
})

test("and one of a chunk's metadata, though the footer's key is not at hand", async () => {
  const anatomy = takeApart(written.signed)
  const modules = anatomy.chunks.flatMap(({ node }) => {
    const sealed = field(node, 9)?.value
    const start = sealed && anatomy.bytes.indexOf(sealed)
    return sealed ? { type: 1, start, end: start + sealed.length } : []
  })
  const { columnKeys } = written.signed.decryption
  await changeEachKind(anatomy, modules, { columnKeys }, () => ({}))
})

for (const name of ['uniform', 'signed', 'ctr']) {
  test(`${name}: a changed byte anywhere never traps, and only CTR lets rows differ`, async () => {
    const { bytes, plain, decryption } = written[name]
    // The pages of a plain column are not protected.
    const options = { decryption, columns: ['id', 'word', 'tags'], offset: 15 }
    const right = await readParquet(bytes, options)
    const rows = Array.from({ length: 105 }, (_, index) => 15 + index)
    await assertReadsAs(right, plain, { columns: options.columns, rows })
    const footerBytes = bytes.readUInt32LE(bytes.length - 8) + 8
    const random = new Random(name)
    const codes = new Set()
    for (let number = 0; number < 10 * count; number++) {
      // Half of them in the footer, and of those many in the part that is never encrypted.
      const [start, length] = [
        [0, bytes.length],
        [0, bytes.length],
        [bytes.length - footerBytes, footerBytes],
        [bytes.length - footerBytes, 24],
      ][number % 4]
      const position = start + random.below(length)
      const outcome = await readParquet(change(bytes, position, random), options).catch((it) => it)
      codes.add(outcome.code)
      if (outcome instanceof Error) assert.match(outcome.code, CODES_FOR_DAMAGE, outcome.stack)
      else if (name !== 'ctr') assert.deepEqual(outcome, right, `byte ${position}`)
    }
    assert.ok(codes.has('DECRYPTION') && codes.has(undefined))
  })
}

test('damage that the tags cannot see gives a coded error or valid Arrow', async () => {
  const random = new Random('sealed')
  const anatomy = takeApart(written.uniform)
  const modules = anatomy.modules()
  const signed = takeApart(written.signed)
  const harms = [
    // By a writer that has the key.
    () => {
      const [module, bytes] = [random.pick(modules), Buffer.from(anatomy.bytes)]
      const plaintext = anatomy.open(module)
      const changed = change(plaintext, random.below(plaintext.length), random)
      bytes.set(anatomy.seal(module, changed), module.start)
      return [bytes, written.uniform.decryption]
    },
    // To a footer whose signature is not checked.
    () => {
      const position = signed.footerStart + random.below(signed.bytes.length - signed.footerStart)
      const { columnKeys } = written.signed.decryption
      return [change(signed.bytes, position, random), { columnKeys }]
    },
  ]
  const validator = startValidator()
  const codes = new Set()
  const faults = []
  for (let number = 0; number < 10 * count; number++) {
    const [bytes, decryption] = harms[number % 2]()
    const options = { decryption, offset: random.pick([0, 30]), limits: { outputBytes: 2 ** 23 } }
    const output = await readParquet(bytes, options).catch((error) => error)
    codes.add(output.code)
    if (!(output instanceof Error)) validator.check({ number, output })
    else if (!CODES_FOR_DAMAGE.test(output.code)) faults.push({ number, fault: output.stack })
  }
  assert.deepEqual([...faults, ...(await validator.finish())], [])
  assert.ok(codes.has('CORRUPT') && codes.has(undefined))
})

test('under CTR, a checksum finds a changed body', async () => {
  const { bytes, decryption } = written['ctr-crc']
  const bodyStart = 4 + 4 + bytes.readUInt32LE(4)
  const changed = change(bytes, bodyStart + 20, new Random(0))
  await assert.rejects(readParquet(changed, { decryption }), parquetError('CHECKSUM'))
})

test('a file under GCM that is relabelled as CTR gives no rows', async () => {
  const bytes = Buffer.from(written.uniform.bytes)
  const member = takeApart(written.uniform).footerStart + 1
  assert.equal(bytes[member], 0x1c)
  bytes[member] = 0x2c
  const { decryption } = written.uniform
  await assert.rejects(readParquet(bytes, { decryption }), parquetError('CORRUPT', /size/))
})

test('a module from another page, row group, column or file is refused', async () => {
  const { decryption } = written.uniform
  const anatomy = takeApart(written.uniform)
  const body = anatomy.modules().find(({ type, page }) => type === 2 && page === 1)
  const plaintext = anatomy.open(body)
  const readWith = (id) => {
    anatomy.bytes.set(anatomy.seal({ ...body, ...id }, plaintext), body.start)
    return readParquet(anatomy.bytes, { decryption })
  }
  await assertReadsAs(await readWith({}), written.uniform.plain)
  const place = { column: 'id', rowGroup: 0, offset: body.start }
  for (const id of [{ page: 2 }, { rowGroup: 1 }, { column: 1 }, { type: 4 }])
    await assert.rejects(readWith(id), parquetError('DECRYPTION', /A page does not/, place))
  anatomy.aad = Buffer.from('other id')
  await assert.rejects(readWith({}), refused)
})

test('batches before a changed page arrive, and other columns still read', async () => {
  const anatomy = takeApart(written.uniform)
  const body = anatomy.modules().find((it) => it.type === 2 && it.rowGroup === 0 && it.page === 2)
  const bytes = change(anatomy.bytes, body.end - 1, new Random(0))
  const file = await openParquet(bytes, { decryption: written.uniform.decryption })
  const batches = file.batches({ batchSize: 20 })
  for (const _ of [0, 1]) assert.equal((await batches.next()).done, false)
  await assert.rejects(batches.next(), refused)
  const columns = ['word']
  await assertReadsAs(await file.read({ columns }), written.uniform.plain, { columns })
})

test('a plain file in the place of an encrypted one is refused', async () => {
  const { plain, decryption } = written.columns
  for (const given of [decryption, { getKey: () => undefined }, {}]) {
    const opening = openParquet(plain, { decryption: given })
    await assert.rejects(opening, parquetError('DECRYPTION', /not encrypted/))
  }
})

test("a forged plaintext footer is refused, with the footer's key or only a column's", async () => {
  const { decryption } = written.signed
  const forgeries = {
    'a plain column': ({ node }) => node.value.delete(8) && node.value.delete(9),
    'plain statistics': ({ node }) => node.value.delete(9),
    "another chunk's metadata": ({ node }, { chunks }) =>
      node.value.set(9, field(chunks.find((it) => it.rowGroup === 1).node, 9)),
  }
  for (const [name, forge] of Object.entries(forgeries)) {
    const anatomy = takeApart(written.signed)
    assert.ok(forge(anatomy.chunks[0], anatomy))
    const bytes = anatomy.toBytes({ hasKey: false })
    const signature = parquetError('DECRYPTION', /signature/)
    await assert.rejects(openParquet(bytes, { decryption }), signature, name)
    const getKey = (_, column) => (column ? undefined : decryption.footerKey)
    await assert.rejects(openParquet(bytes, { decryption: { getKey } }), signature, name)
    const file = await openParquet(bytes, { decryption: { columnKeys: decryption.columnKeys } })
    const inColumn = parquetError('DECRYPTION', /./, { column: 'id' })
    await assert.rejects(file.count({ filter: { id: 5 } }), inColumn, name)
  }
})

test('a column that has a key in columnKeys must be encrypted', async () => {
  const { path, decryption } = written.columns
  const columnKeys = { ...decryption.columnKeys, open: decryption.footerKey }
  await assert.rejects(
    readParquet(readFileSync(path), { decryption: { ...decryption, columnKeys } }),
    parquetError('DECRYPTION', /should be encrypted/, { column: 'open' }),
  )
})
