// The option `decryption`: where keys come from, when they are asked for, and that they stay secret.
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { inspect } from 'node:util'
import { attempt, makeFolder, marquetry } from '../cli/bin.js'
import { parquetError } from '../support/errors.js'
import { watchInstances } from '../support/instances.js'
import { assertReadsAs } from '../support/oracle.js'
import { importEntry } from '../support/package.js'
import { runScript } from '../support/script.js'
import { matrix, paths, written } from './files.js'

const instances = watchInstances()
const { openParquet, readParquet, readParquetSync } = await importEntry('marquetry')
const { readRows } = await importEntry('marquetry/rows')
const worker = await importEntry('marquetry/worker')
const { columns, signed, uniform } = written
const WRONG_KEY = Buffer.from('a secret key, 16')

/** A `getKey` that lists what it is asked for. */
function keepRecord({ decryption: { footerKey, columnKeys } }) {
  return {
    asked: [],
    async getKey(keyMetadata, column) {
      assert.equal(JSON.parse(Buffer.from(keyMetadata)).masterKeyID, column ?? 'footer')
      this.asked.push(column)
      return column === undefined ? footerKey : columnKeys[column]
    },
  }
}

function importKey(bytes, usages = ['encrypt', 'decrypt'], name = 'AES-GCM') {
  return crypto.subtle.importKey('raw', bytes, name, false, usages)
}

test('only the keys that a read needs are asked for, each once', async () => {
  const record = keepRecord(columns)
  const file = await openParquet(columns.path, {
    decryption: { getKey: record.getKey.bind(record) },
  })
  const take = () => record.asked.splice(0).sort()
  assert.deepEqual(take(), [undefined])
  assert.equal(await file.count(), 120)
  await file.read({ columns: ['open', 'user.age'] })
  assert.deepEqual(take(), [])
  await Promise.all([1, 2].map(() => file.read({ columns: ['user'], filter: { id: 3 } })))
  assert.deepEqual(take(), ['id', 'user.name'])
  await file.read({ columns: ['id'], orderBy: 'late', filter: { tags: { $any: 3 } } })
  assert.deepEqual(take(), ['late', 'tags.list.element'])
  await assertReadsAs(await file.read(), columns.plain)
  assert.deepEqual(take(), ['city', 'even', 'word'])
})

test('columnChunks() hides a chunk until its key is at hand', async () => {
  const { footerKey, columnKeys } = columns.decryption
  const getKey = (_, column) => columnKeys[column]
  const decryption = { footerKey, columnKeys: { id: columnKeys.id }, getKey }
  const file = await openParquet(columns.path, { decryption })
  const [id, even] = file.columnChunks(1)
  assert.deepEqual(id.statistics, { min: 60n, max: 119n, nullCount: 0 })
  assert.deepEqual([id.encrypted, even.encrypted, even.codec], [undefined, true, 'UNKNOWN'])
  await file.explain({ limit: 0 })
  assert.equal(file.columnChunks(1)[1].codec, 'SNAPPY')
})

test("a group's key serves the columns under it", async () => {
  const { footerKey, columnKeys } = columns.decryption
  const decryption = { footerKey, columnKeys: { tags: columnKeys['tags.list.element'] } }
  const ipc = await readParquet(columns.path, { decryption, columns: ['tags'] })
  await assertReadsAs(ipc, columns.plain, { columns: ['tags'] })
})

test('a missing key is ENCRYPTED, and is asked for again by the next read', async () => {
  for (const decryption of [undefined, {}, { getKey() {} }])
    await assert.rejects(
      openParquet(columns.path, { decryption }),
      parquetError('ENCRYPTED', /footer/),
    )
  for (const { path, plain, decryption } of [columns, signed]) {
    const cause = new Error('denied')
    const answers = [() => undefined, () => Promise.reject(cause), () => decryption.columnKeys.id]
    const getKey = () => answers.shift()()
    const file = await openParquet(path, {
      decryption: { footerKey: decryption.footerKey, getKey },
    })
    const read = () => file.read({ columns: ['id', 'open'] })
    await assert.rejects(read(), parquetError('ENCRYPTED', /its key/, { column: 'id' }))
    await assert.rejects(read(), parquetError('ENCRYPTED', /getKey/, { column: 'id', cause }))
    await assertReadsAs(await read(), plain, { columns: ['id', 'open'] })
  }
})

test("a plaintext footer needs only the columns' keys", async () => {
  const decryption = { columnKeys: signed.decryption.columnKeys }
  await assertReadsAs(await readParquet(signed.path, { decryption }), signed.plain)
})

test('a wrong key is DECRYPTION, but only for a read that needs it', async () => {
  for (const { path, plain, decryption } of [columns, signed]) {
    const opening = openParquet(path, { decryption: { ...decryption, footerKey: WRONG_KEY } })
    await assert.rejects(opening, parquetError('DECRYPTION', /footer/))
    const columnKeys = { ...decryption.columnKeys, word: WRONG_KEY }
    const file = await openParquet(path, { decryption: { ...decryption, columnKeys } })
    await assert.rejects(file.read(), parquetError('DECRYPTION', /key/, { column: 'word' }))
    await assertReadsAs(await file.read({ columns: ['id'] }), plain, { columns: ['id'] })
  }
})

test('an AAD prefix must be the right one', async () => {
  const prefixed = matrix.filter(({ scheme }) => scheme.aadPrefix)
  assert.equal(new Set(prefixed.map(({ scheme }) => scheme.storesPrefix)).size, 2)
  const open = ({ path, decryption }, aadPrefix) =>
    openParquet(path, { decryption: { ...decryption, aadPrefix } })
  const refused = parquetError('DECRYPTION', /aadPrefix/)
  for (const file of prefixed) {
    assert.equal((await open(file, Buffer.from(file.scheme.aadPrefix))).numRows, 4000)
    await assert.rejects(open(file, 'another'), refused)
    if (!file.scheme.storesPrefix) await assert.rejects(open(file), refused)
  }
  await assert.rejects(open(uniform, 'any'), refused)
})

test('keys that cannot be extracted work, in workers too', async () => {
  for (const { path, plain, decryption } of [uniform, signed, written.ctr, matrix[14]]) {
    const getKey = (_, column) => importKey(decryption.columnKeys[column])
    const options = { decryption: { footerKey: await importKey(decryption.footerKey), getKey } }
    await assertReadsAs(await readParquet(path, options), plain)
    await assertReadsAs(await worker.readParquet(path, options), plain)
  }
})

test('a CryptoKey that may only decrypt serves, but not for a signature or CTR', async () => {
  const read = async ({ path, decryption }) =>
    readParquet(path, {
      decryption: { footerKey: await importKey(decryption.footerKey, ['decrypt']) },
    })
  await assertReadsAs(await read(uniform), uniform.plain)
  for (const file of [signed, written.ctr])
    await assert.rejects(read(file), parquetError('INVALID_OPTION', /'encrypt'/))
})

test('a key is copied, so that it can be wiped once the file is open', async () => {
  const footerKey = Buffer.from(uniform.decryption.footerKey)
  const file = await openParquet(uniform.path, { decryption: { footerKey } })
  footerKey.fill(0)
  await assertReadsAs(await file.read(), uniform.plain)
})

test('no error shows a key, wherever it was put', async () => {
  const text = String(WRONG_KEY)
  const file = await openParquet(uniform.path, { decryption: uniform.decryption })
  const invalid = [
    ...[text, WRONG_KEY, null, [text]],
    ...[
      text,
      WRONG_KEY.subarray(1),
      [...WRONG_KEY],
      await importKey(WRONG_KEY, ['decrypt'], 'AES-CTR'),
    ].flatMap((key) => [{ footerKey: key }, { columnKeys: { id: key } }, { getKey: () => key }]),
    ...[{ columnKeys: text }, { getKey: text }, { aadPrefix: [text] }, { key: text }],
  ]
  const attempts = [
    ...invalid.map((decryption) => [
      'INVALID_OPTION',
      () => readParquet(uniform.path, { decryption }),
    ]),
    ['INVALID_OPTION', () => readRows(file, { decryption: text })],
    ['INVALID_OPTION', () => file.read({ decryption: text })],
    ['INVALID_OPTION', async () => readParquetSync(uniform.path, { decryption: text })],
    ['DECRYPTION', () => readParquet(uniform.path, { decryption: { footerKey: WRONG_KEY } })],
  ]
  for (const [code, start] of attempts) {
    await assert.rejects(start, (error) => {
      const shown = inspect(error, { depth: null, showHidden: true })
      assert.doesNotMatch(shown, /secret|73 ?65 ?63 ?72|115,\s*101,\s*99/)
      return parquetError(code)(error)
    })
  }
})

test('an abort ends the wait for a key', async () => {
  const stop = new AbortController()
  const getKey = () => new Promise(() => stop.abort())
  const { footerKey } = columns.decryption
  const isReason = (error) => error === stop.signal.reason
  const file = await openParquet(columns.path, { decryption: { footerKey, getKey } })
  await assert.rejects(file.read({ signal: stop.signal }), isReason)
  const signal = AbortSignal.timeout(20)
  const alive = setTimeout(() => {}, 10_000)
  await assert.rejects(openParquet(columns.path, { decryption: { getKey }, signal }), {
    name: 'TimeoutError',
  })
  clearTimeout(alive)
})

test('a file reads in a new instance, and after close(), without asking again', async () => {
  const record = keepRecord(columns)
  const file = await openParquet(columns.path, {
    decryption: { getKey: record.getKey.bind(record) },
  })
  await file.read({ columns: ['id'] })
  const count = instances.length
  instances.at(-1).trapsAfter = 20
  await assert.rejects(file.read({ columns: ['id'] }), parquetError('INTERNAL'))
  assert.equal(file.columnChunks(0)[0].statistics.max, 59n)
  assert.equal(instances.length, count + 1)
  const reading = file.read()
  file.close()
  await assertReadsAs(await reading, columns.plain)
  assert.equal(new Set(record.asked).size, record.asked.length)
})

test('what cannot decrypt says so', async () => {
  const { path, decryption } = uniform
  assert.throws(
    () => readParquetSync(path, { decryption }),
    parquetError('INVALID_OPTION', /readParquet\(\)/),
  )
  const footerKey = Buffer.from('0123456789012345')
  await assert.rejects(
    readParquet(paths.duckdb, { decryption: { footerKey } }),
    parquetError('UNSUPPORTED', /DuckDB/),
  )
})

test('the slim entry names the full one', async () => {
  const slim = await importEntry('marquetry/slim')
  const reading = slim.readParquet(uniform.path, { decryption: uniform.decryption })
  await assert.rejects(reading, parquetError('UNSUPPORTED', /from 'marquetry'/))
})

test('the CommonJS copy loads the code only when keys are given', async () => {
  const script = `
    import { createRequire } from 'node:module'
    import { readFileSync } from 'node:fs'
    const require = createRequire(process.cwd() + '/')
    const { readParquet } = require('./node_modules/marquetry/dist/index.cjs')
    const [plain, path, key] = process.argv.slice(1)
    const isLoaded = () => Object.keys(require.cache).some((it) => readFileSync(it).includes('AES-GCM'))
    await readParquet(plain)
    if (isLoaded()) throw new Error('It came early.')
    const ipc = await readParquet(path, { decryption: { footerKey: Buffer.from(key, 'hex') } })
    if (!isLoaded()) throw new Error('It was not noticed.')
    process.stdout.write(ipc)`
  const ipc = await runScript(script, uniform.plain, uniform.path, uniform.scheme.footerKey)
  await assertReadsAs(ipc, uniform.plain)
})

function writeKeyFile(content) {
  const path = join(makeFolder(), 'keys.json')
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content))
  return path
}

test('the command line takes a key file', async () => {
  const { footerKey, columnKeys } = columns.scheme
  const keys = ['--key-file', writeKeyFile({ footerKey, columnKeys })]
  const { bytes } = await attempt('convert', columns.path, '-', '--format', 'arrow', ...keys)
  await assertReadsAs(bytes, columns.plain)
  assert.match(await marquetry('meta', columns.path, ...keys), /^id +0 +0 +119$/m)

  // Its key has no metadata, which is an empty id.
  const { path, scheme } = matrix.find((it) => it.scheme.storesPrefix === false)
  const byId = writeKeyFile({ keysById: { '': scheme.footerKey }, aadPrefix: scheme.aadPrefix })
  assert.equal(await marquetry('count', path, '--key-file', byId, '-w', 'id < 7'), '7\n')
  const { code, stderr } = await attempt('count', uniform.path)
  assert.equal(code, 1)
  assert.match(stderr, /ENCRYPTED.*--key-file/)
})

test('the command line quotes nothing of a wrong key file', async () => {
  const files = ['{"footerKey": secret}', { footerKey: 'secret' }, { secret: 1 }].map(writeKeyFile)
  for (const file of [...files, 'secret']) {
    const { code, stderr } = await attempt('count', uniform.path, '--key-file', file)
    assert.equal(code, 2)
    assert.match(stderr, /key file/)
    assert.doesNotMatch(stderr, /secret/)
  }
})
