// A view in the address, in a download and as code.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { tableFromIPC } from 'apache-arrow'
import {
  addFilter,
  button,
  cells,
  chart,
  counted,
  download,
  follow,
  goTo,
  header,
  see,
} from '../support/actions.js'
import { runCode } from '../support/code.js'
import { expected } from '../support/files.js'

/** As version 0.1.0 wrote them. FILES stands for the server's origin. */
const RELEASED_LINKS = [
  [
    'url=veneers.parquet&columns=%5B%22lot%22%5D&filter=%5B%5B%22lot%22,%22lt%22,%221003%22%5D%5D',
    /^2 of /,
    ['1001'],
  ],
  ['url=FILES/ids.parquet', /^200,000 rows$/, ['0', 'row 0']],
  ['url=FILES/ids.parquet&columns=%5B%22label%22,%22id%22%5D', /^200,000 rows$/, ['row 0', '0']],
  [
    'url=FILES/ids.parquet&filter=%5B%5B%22id%22,%22gt%22,%22199997%22%5D,%5B%22label%22,%22in%22,%22row+5,+row+9%22%5D%5D&match=any',
    /^4 of 200,000 rows$/,
    ['5', 'row 5'],
  ],
  [
    'url=FILES/readings.parquet&columns=%5B%22cost%22%5D&filter=%5B%5B%22at%22,%22gte%22,%222024-07-05+17:30:00%2B05:30%22%5D,%5B%22site.city%22,%22ne%22,%22Pune%22%5D,%5B%22ratio%22,%22notNull%22,%22%22%5D%5D',
    /^132 of 480 rows$/,
    ['54.25'],
  ],
  [
    'url=FILES/types.parquet&columns=%5B%22bytes%22%5D&filter=%5B%5B%22bytes%22,%22eq%22,%220x00ff%22%5D,%5B%22nested%22,%22null%22,%22%22%5D%5D&match=any',
    /^2 of 2 rows$/,
    ['0x00ff'],
  ],
]

export default function views(site) {
  test('opens the links of the released viewer', async (t) => {
    const page = await site.visit(t)
    for (const [link, count, first] of RELEASED_LINKS) {
      await follow(page, site.link(link.replace('FILES', site.origin())))
      await see(page.getByLabel('Row count'), count)
      assert.deepEqual(await cells(page, 1), first)
    }
  })

  test('filters, prunes, keeps the view in the address, and downloads it', async (t) => {
    const page = await site.open(t, 'ids')
    await addFilter(page, 'id', 'gte', '150000')
    await counted(page, '50,000 of 200,000 rows')
    await see(page, 'Pruned 7 of 10 row groups')
    await button(await chart(page, 'id'), '150000 up to 151000: 1,000 rows').waitFor()
    await page.getByRole('tree').press('Space')
    await goTo(page, 30_001)
    await page.waitForFunction(() => location.hash.endsWith('row=30001'))
    await page.reload()
    assert.deepEqual(await cells(page, 30_001), ['row 180000'])
    const labels = Array.from({ length: 50_000 }, (_, index) => `row ${150_000 + index}`)
    const table = tableFromIPC(await download(page, 'Arrow'))
    assert.equal(table.numCols, 1)
    assert.deepEqual([...table.getChild('label')], labels)
    await header(page, 'label').dblclick()
    await page.locator('[aria-sort=descending]').waitFor()
    const lines = ['\ufefflabel', ...labels.toReversed(), '']
    assert.equal(String(await download(page, 'CSV')), lines.join('\r\n'))
  })

  test("shows each column's total, and the pages that a filter prunes", async (t) => {
    const page = await site.open(t, 'shuffled', { filter: '[["id","range","50000, 60000"]]' })
    const map = page.getByLabel('File map')
    await map.getByTitle(`${expected.keyBytes.toLocaleString('en')} bytes`).click()
    await see(map, '100%, by statistics')
    await map.getByRole('application').press('End')
    await page.keyboard.press('ArrowDown')
    // A fifth of the second row group's rows are left.
    await see(map, /^(79|80)(\.\d)?%, by page index/)
    const opacity = (share) => {
      const canvas = document.querySelector('.map canvas')
      const { offsetLeft, offsetTop, offsetWidth } = canvas.nextElementSibling
      const pixel = [offsetLeft + share * offsetWidth, offsetTop + 3, 1, 1]
      return canvas.getContext('2d').getImageData(...pixel).data[3]
    }
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 200)))
    assert.equal(await page.evaluate(opacity, 0.6), 51)
    assert.equal(await page.evaluate(opacity, 0.1), 255)
  })

  test('sorts by a second key with Shift, from the keyboard', async (t) => {
    const page = await site.open(t, 'shuffled', { filter: '[["key","lt","10"]]' })
    await cells(page, 1)
    await page.getByRole('grid').press('ArrowUp')
    for (const key of ['End', 'Enter', 'Enter', 'ArrowLeft', 'Shift+Enter'])
      await page.keyboard.press(key)
    await see(page, 'then by key ↑')
    const keys = []
    for (let number = 1; number <= 10; number++) keys.push((await cells(page, number))[1])
    assert.equal(keys.join(''), '1357902468')
  })

  test('sorts once for all the deep pages', async (t) => {
    // The key is not shown, so only a sort fetches it.
    const page = await site.open(t, 'heavy', { columns: '["id"]', sort: '[["key","desc"]]' })
    await goTo(page, 10_000)
    assert.deepEqual(await cells(page, 10_000), ['10000'])
    const { bytes } = site.traffic
    assert.ok(bytes > 20e6)
    for (const number of [19_000, 5000, 1]) {
      await goTo(page, number)
      assert.deepEqual(await cells(page, number), [String(20_000 - number)])
    }
    assert.ok(site.traffic.bytes - bytes < 1e6)
  })

  test('copies code that reads the same rows', async (t) => {
    const address = {
      columns: '["cost","place"]',
      filter: `[["at","eq","2024-07-05"],["big","gt","${2n ** 62n}"],["place","ne","it's \\"x\\""]]`,
      search: 'NUMBER 1',
      sort: '[["cost","desc"]]',
    }
    const page = await site.open(t, 'readings', address)
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
    await counted(page, '16 of 480 rows')
    await button(page, 'Copy as code').click()
    await button(page, 'Copy').click()
    await button(page, 'Copied').waitFor()
    const table = await runCode(await page.evaluate(() => navigator.clipboard.readText()))
    assert.deepEqual(table.schema.names, ['cost', 'place'])
    // The day starts at the 181st half hour, and every third row has that place.
    const cents = Array.from({ length: 16 }, (_, at) => String(25 * (226 - 3 * at)))
    assert.deepEqual([...table.getChild('cost')].map(String), cents)
  })
}
