import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { needsBrowser, startBrowser } from '../support/browser.js'
import { bundle } from '../support/bundle.js'
import { corpusFile, listCorpus, needsCorpus } from '../support/corpus.js'
import { assertReadsAs } from '../support/oracle.js'
import { packageFolder } from '../support/package.js'
import { assertIsApacheTable } from './apache.js'
import { describeApacheKeys, matrix, paths, toDecryption, written } from './files.js'

describe('in Chromium', needsBrowser, () => {
  let site
  let page
  before(async () => {
    site = await startBrowser()
    site.route('/keys.js', 'text/javascript', `export ${toDecryption}`)
    site.route('/worker.js', 'text/javascript', await bundle('marquetry/worker'))
    const thread = readFileSync(join(packageFolder, 'dist/worker-thread.js'))
    site.route('/worker-thread.js', 'text/javascript', thread)
    page = await site.open()
  })
  after(() => site?.close())

  /** Gives the result, or rejects with the error's code and message. */
  async function read({ path, scheme }, { entry = '/marquetry.js', asCryptoKeys, on = page } = {}) {
    const task = { address: site.host(path), scheme, entry, asCryptoKeys }
    await on.evaluate(async ({ address, scheme, entry, asCryptoKeys }) => {
      const { readParquet } = await import(entry)
      function getKey(_, column) {
        const hex = column ? scheme.columnKeys[column] : scheme.footerKey
        const bytes = Uint8Array.from(hex.match(/../g), (pair) => Number.parseInt(pair, 16))
        const usages = ['encrypt', 'decrypt']
        return asCryptoKeys
          ? crypto.subtle.importKey('raw', bytes, 'AES-GCM', false, usages)
          : bytes
      }
      const decryption = { getKey, aadPrefix: scheme.aadPrefix }
      const body = await readParquet(address, { decryption }).catch(({ code, message }) => {
        throw new Error(`${code}: ${message}`)
      })
      await fetch('/result', { method: 'POST', body })
    }, task)
    return site.take('/result')
  }

  test("Apache's files read", needsCorpus, async () => {
    for (const name of listCorpus('.parquet.encrypted')) {
      const task = { address: site.host(corpusFile(name)), keys: describeApacheKeys(name) }
      await page.evaluate(async ({ address, keys }) => {
        const { readParquet } = await import('/marquetry.js')
        const decryption = (await import('/keys.js')).toDecryption(keys)
        await fetch('/result', { method: 'POST', body: await readParquet(address, { decryption }) })
      }, task)
      await assertIsApacheTable(site.take('/result'), name)
    }
  })

  test('the matrix reads, but for its 192-bit keys', async () => {
    for (const file of matrix) {
      if (file.scheme.bits === 192) await assert.rejects(read(file), /UNSUPPORTED: .*192-bit/)
      else await assertReadsAs(await read(file), paths.table)
    }
  })

  test('keys that cannot be extracted work in workers', async () => {
    for (const file of [written.signed, written.ctr])
      await assertReadsAs(await read(file, { entry: '/worker.js', asCryptoKeys: true }), file.plain)
  })

  test('a page without WebCrypto is told of secure contexts', async () => {
    // Loopback is a secure context, so this takes away what any other would lack.
    const on = await site.open()
    await on.evaluate(() => delete Crypto.prototype.subtle)
    await assert.rejects(read(written.uniform, { on }), /UNSUPPORTED: .*secure context/)
  })
})
