// Getting about in tall and wide files, and on small screens.
import assert from 'node:assert/strict'
import { statSync } from 'node:fs'
import { test } from 'node:test'
import {
  addFilter,
  button,
  cells,
  focused,
  goTo,
  header,
  parameters,
  row,
  see,
} from '../support/actions.js'
import { pathOf } from '../support/files.js'

/** Waits until all of a column is inside the grid. */
function inView(page, name) {
  return page.waitForFunction((name) => {
    const grid = document.querySelector('[role=grid][aria-busy=false]')
    const column = grid?.querySelector(`[title="${name}"]`)?.getBoundingClientRect()
    if (!column) return false
    const { right } = grid.querySelector('.gutter').getBoundingClientRect()
    const end = grid.getBoundingClientRect().left + grid.clientWidth
    return column.left >= right - 1 && column.right <= end + 1
  }, name)
}

export default function navigation(site) {
  test('shows the first rows of flights-3m from a small part of the file', async (t) => {
    const page = await site.visit(t)
    await page
      .getByLabel('URL of a Parquet file')
      .fill(site.url('flights-3m').replace('http://', ''))
    await page.keyboard.press('Enter')
    assert.deepEqual(await cells(page, 1), ['2001-01-01 00:01:00', '33', '2176', 'LAS', 'PHL'])
    assert.equal(parameters(page).get('url'), site.url('flights-3m'))
    await focused(page.getByRole('grid'))
    const { bytes, requests } = site.traffic
    const { size } = statSync(pathOf('flights-3m'))
    t.diagnostic(`${bytes} of ${size} bytes in ${requests} requests`)
    assert.ok(bytes > 0 && bytes < size / 8)
    await see(page, `${requests} requests`)
    await see(page, /Fetched 1\.\d+ MB of 13\.5 MB/)
  })

  test('reaches any of 100 million rows, and steps by single rows', async (t) => {
    const page = await site.openLocal(t, 'tall')
    const grid = page.getByRole('grid')
    await grid.press('Control+End')
    assert.deepEqual(await cells(page, 100_000_000), ['99', 'true'])
    await goTo(page, 50_000_000)
    assert.deepEqual(await cells(page, 50_000_000), ['49', 'true'])
    await grid.hover()
    await page.mouse.wheel(0, 28)
    await row(page, 50_000_000).waitFor({ state: 'detached' })
    assert.equal(await page.getByRole('rowheader').first().textContent(), '50,000,001')
    await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight))
    assert.deepEqual(await cells(page, 99_999_999), ['99', 'false'])
    await addFilter(page, 'edge', 'eq', 'true')
    await see(page, '100 of 100,000,000 rows')
    await goTo(page, 100)
    assert.deepEqual(await cells(page, 100), ['99', 'true'])
  })

  test('copes with 4,000 columns and 40,000 chunks', async (t) => {
    const page = await site.open(t, 'wide')
    const grid = page.getByRole('grid')
    assert.ok((await cells(page, 1)).length < 20)
    await grid.hover()
    await page.mouse.wheel(5000, 0)
    await header(page, 'c0').waitFor({ state: 'detached' })
    await grid.press('Home')
    await inView(page, 'c0')
    await grid.press('End')
    await inView(page, 'c3999')
    assert.equal((await cells(page, 10)).at(-1), '4008')
    await page.getByRole('application').press('End')
    await page.keyboard.press('ArrowDown')
    await see(page.getByLabel('File map'), 'c3999 group 1')
    await see(page.getByLabel('File map'), /^4000$/)

    await page.getByLabel('Find a column').fill('c1500')
    await inView(page, 'c1500')
    await page.getByRole('tree').press('Space')
    await page.getByLabel('Find a column').fill('c2')
    await button(page, 'None').click()
    assert.deepEqual(JSON.parse(parameters(page).get('hide')), [
      'c2',
      ['c20', 'c29'],
      ['c200', 'c299'],
      'c1500',
      ['c2000', 'c2999'],
    ])
    await page.reload()
    await see(page, '2,888/4,000')
    await page.getByLabel('Find a column').fill('c1500')
    await page.keyboard.press('Enter')
    await inView(page, 'c1500')
  })

  test('ends on a last column that widens as it loads, and finds a nested field', async (t) => {
    const page = await site.open(t, 'readings', {}, { width: 1100, height: 600 })
    await cells(page, 1)
    await page.getByRole('grid').press('End')
    await inView(page, 'site')
    await page.keyboard.press('Home')
    await inView(page, 'at')
    await page.getByLabel('Find a column').fill('CITY')
    await inView(page, 'site')
    assert.deepEqual(await page.locator('[role=treeitem] .name').allTextContents(), [
      'site',
      'city',
    ])
  })

  test('fits a phone either way up, where the map answers to touch', async (t) => {
    const page = await site.openOnPhone(t, 'ids')
    await cells(page, 1)
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360)
    await button(page, 'Columns').tap()
    await page.getByRole('treeitem', { name: 'label' }).tap()
    await focused(page.getByLabel('Column chart'))
    await see(page.getByLabel('Column chart'), 'lower bounds')
    await page.getByRole('application').tap({ position: { x: 300, y: 155 } })
    await see(page.getByLabel('File map'), 'label group 9')
    await button(page, 'Rows').tap()
    await page.setViewportSize({ width: 700, height: 340 })
    await row(page, 12).waitFor({ state: 'detached' })
    assert.deepEqual(await cells(page, 7), ['6', 'row 6'])
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 700)
  })
}
