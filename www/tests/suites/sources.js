// Datasets, and encrypted files.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import {
  addFilter,
  button,
  cells,
  chart,
  counted,
  focused,
  follow,
  goTo,
  header,
  parameters,
  see,
} from '../support/actions.js'
import { runCode } from '../support/code.js'
import { expected, folder, pathOf } from '../support/files.js'

async function readCode(page) {
  await button(page, 'Copy as code').click()
  const code = await page.getByRole('dialog').locator('pre').textContent()
  await page.keyboard.press('Escape')
  return code
}

async function giveKey(page, key, prefix = '') {
  await page.getByLabel('Key', { exact: true }).fill(key)
  await page.getByLabel('AAD prefix').fill(prefix)
  await button(page, 'Decrypt').click()
}

export default function sources(site) {
  test('opens a dropped folder, with its partitions as columns', async (t) => {
    const page = await site.visit(t)
    const session = await page.context().newCDPSession(page)
    const data = { items: [], files: [join(folder, 'trips')], dragOperationsMask: 1 }
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data })
    await see(page, '3 files · 30,000 rows · 4 columns')
    // Only the last file has a tip.
    assert.deepEqual(await cells(page, 1), ['0', '0', 'null', '2022'])
    await addFilter(page, 'year', 'gte', '2023')
    await counted(page, '20,000 of 30,000 rows')
    await see(page, 'Pruned 1 of 3 files')
    await goTo(page, 15_001)
    assert.deepEqual(await cells(page, 15_001), ['25000', '0', '1', '2024'])
    await see(page.getByLabel('File map'), '100%, by partition')
    await button(await chart(page, 'year'), '2023: 10,000 rows').click()
    await counted(page, '10,000 of 30,000 rows')
    assert.match(await readCode(page), /openDataset\('trips\/\*\*\/\*\.parquet'/)
  })

  test('opens a chosen folder, and several files', async (t) => {
    const page = await site.visit(t)
    await page.locator('[webkitdirectory]').setInputFiles(join(folder, 'trips'))
    await see(page, '3 files · 30,000 rows')
    await button(page, 'Open another').click()
    await page.locator('[type=file][multiple]').setInputFiles([pathOf('ids'), pathOf('checked')])
    await see(page, '2 files · 201,000 rows')
    await goTo(page, 1001)
    assert.deepEqual(await cells(page, 1001), ['0', 'row 0'])
  })

  test('opens s3:// and hf:// addresses', async (t) => {
    const page = await site.visit(t)
    const endpoint = `${site.origin()}/`
    await page.getByLabel('URL of a Parquet file').fill('s3://lake/trips/')
    await page.getByLabel('Endpoint').fill(endpoint)
    await button(page, 'Open URL').click()
    await see(page.getByRole('alert'), 'end the address with /**/*.parquet')
    await page.getByLabel('URL of a Parquet file').fill('s3://lake/trips/**/*.parquet')
    await button(page, 'Open URL').click()
    await counted(page, '30,000 rows')
    assert.equal(parameters(page).get('endpoint'), endpoint)
    await header(page, 'fare').dblclick()
    await page.locator('[aria-sort=descending]').waitFor()
    await goTo(page, 29_701)
    assert.deepEqual(await cells(page, 29_701), ['0', '0', '2022'])

    const filter = '[["year","eq","2023"],["id","lt","11000"]]'
    await follow(page, site.link({ url: 'hf://datasets/acme/lake/trips', endpoint, filter }))
    await counted(page, '1,000 matching rows')
    await page.getByLabel('File', { exact: true }).selectOption({ label: 'year=2023/part.parquet' })
    await see(page.getByLabel('File map'), /%, by page index/)
    const table = await runCode(await readCode(page))
    assert.deepEqual([table.numRows, table.get(0).id], [1000, 10_000n])

    await follow(page, site.link({ url: 's3://lake/nothing/', endpoint }))
    await see(page.getByRole('alert'), 'There is no data file here')
  })

  test('asks for each key that is needed, and keeps it nowhere', async (t) => {
    const { footer, name } = expected.keys
    const page = await site.open(t, 'sealed', { filter: '[["id","gt","0"]]' })
    await focused(page.getByLabel('Key', { exact: true }))
    await giveKey(page, 'short')
    await see(page, 'A key has 16, 24 or 32 bytes')
    await giveKey(page, name)
    await see(page, 'That does not decrypt it')
    await giveKey(page, footer)
    assert.deepEqual(await cells(page, 1), ['1', 'encrypted'])
    await see(page.getByRole('alert'), 'The column "name" is encrypted')
    await giveKey(page, footer)
    await see(page, 'That does not decrypt it')
    const base64 = Buffer.from(name, 'hex').toString('base64')
    await giveKey(page, base64)
    await see(page, 'Grace')
    await focused(page.getByRole('grid'))

    const code = await readCode(page)
    assert.match(code, /footerKey: undefined/)
    const kept = await page.evaluate(async () => ({
      href: location.href,
      state: history.state,
      stores: [localStorage.length, sessionStorage.length, (await indexedDB.databases()).length],
      cookie: document.cookie,
    }))
    assert.deepEqual([kept.state, kept.stores, kept.cookie], [null, [0, 0, 0], ''])
    assert.deepEqual([...parameters(page).keys()], ['url', 'filter'])
    for (const key of [footer, name, base64, Buffer.from(name, 'hex').join(', ')])
      assert.ok(!(code + decodeURIComponent(kept.href)).includes(key))
    await page.reload()
    await see(page.getByRole('alert'), 'This file is encrypted')
  })

  test("takes an AAD prefix, and the footer's key for a column", async (t) => {
    const page = await site.openLocal(t, 'signed')
    assert.deepEqual(await cells(page, 1), ['encrypted', 'encrypted'])
    // As hex it would be another key.
    const key = '01234567890123456789012345678901'
    await giveKey(page, key)
    await see(page, 'This file needs its AAD prefix too.')
    await giveKey(page, key, 'part 7')
    await see(page, 'Grace')
    assert.deepEqual(await cells(page, 1), ['0', 'Ada'])
  })
}
