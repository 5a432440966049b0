import assert from 'node:assert/strict'
import { readFileSync, statSync } from 'node:fs'
import { after, before, describe, test } from 'node:test'
import { tableFromIPC } from 'apache-arrow'
import { needsBrowser, startSite } from './site.js'

const button = (page, name) => page.getByRole('button', { name, exact: true })
const see = (scope, text) => scope.getByText(text).first().waitFor()
const row = (page, number) => page.locator(`[role=row][aria-rowindex="${number + 1}"]`)

async function cells(page, number) {
  await row(page, number).getByRole('gridcell').first().waitFor()
  await page.locator('[role=grid][aria-busy=false]').waitFor()
  return row(page, number).getByRole('gridcell').allTextContents()
}

async function goTo(page, number) {
  await page.getByLabel('Go to row').fill(String(number))
  await page.keyboard.press('Enter')
}

async function addFilter(page, column, operator, value) {
  await button(page, 'Add filter').click()
  await page.getByLabel('Column', { exact: true }).selectOption(column)
  await page.getByLabel('Operator').selectOption(operator)
  await page.getByLabel('Value', { exact: true }).fill(value)
  await button(page, 'Apply').click()
}

async function download(page, format) {
  await button(page, 'Download').click()
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: format }).click(),
  ])
  await page.keyboard.press('Escape')
  return readFileSync(await file.path())
}

describe('the viewer', needsBrowser, () => {
  let site
  before(async () => {
    site = await startSite()
  })
  after(() => site?.close())

  async function openLocal(t, name, options) {
    const page = await site.visit(t, {}, options)
    await page.locator('[type=file]').setInputFiles(site.path(name))
    return page
  }

  test('opens the sample, and then a dropped file with repeated names', async (t) => {
    const page = await site.visit(t)
    await button(page, 'Open the sample').click()
    assert.equal((await cells(page, 1))[0], '1001')
    await page.evaluate(
      (bytes) => {
        const dataTransfer = new DataTransfer()
        dataTransfer.items.add(new File([new Uint8Array(bytes)], 'twins.parquet'))
        dispatchEvent(new DragEvent('drop', { dataTransfer }))
      },
      Array.from(readFileSync(site.path('twins'))),
    )
    await see(page, '1 row · 3 columns')
    assert.deepEqual(await cells(page, 1), ['1', '2', '3'])
    assert.equal(new URL(page.url()).hash, '')
  })

  test('shows NaN and the infinities inside JSON', async (t) => {
    assert.deepEqual(await cells(await openLocal(t, 'json'), 1), ['{"a": [NaN, -Infinity]}'])
  })

  test('shows the values of a local file exactly, and a huge one in parts', async (t) => {
    const page = await openLocal(t, 'types', { viewport: { width: 3000, height: 500 } })
    assert.deepEqual(await cells(page, 1), [
      '-12345678901234567890.50',
      '9223372036854775807',
      '0.1',
      '1969-12-31 23:59:59.999999999',
      '2024-07-03 15:16:40.000001+05:30',
      '0001-02-03',
      '13:05:00.000500',
      '0x00ff',
      '{"on": ["2024-02-29", null], "cost": 1.50}',
      '{"a": 1}',
      `${'x'.repeat(160)}…`,
    ])
    assert.deepEqual(await cells(page, 2), Array(11).fill('null'))
    await page.getByRole('grid').press('End')
    await page.keyboard.press('Enter')
    await see(page.getByRole('dialog'), '5,000,003 characters')
    await see(page.getByRole('dialog'), 'Part 1 of 251')
    await page.keyboard.press('Escape')
    await page.getByRole('columnheader', { name: 'single' }).click()
    await page.locator('rect', { hasText: /^0\.1: 1$/ }).waitFor()
    await see(page.getByLabel('Column chart'), '1 (50%)')
    await addFilter(page, 'zoned', 'eq', '2024-07-03 15:16:40.000001+05:30')
    await see(page, '1 of 2 rows')
  })

  test('shows the first rows of flights-3m from a small part of the file', async (t) => {
    const page = await site.visit(t)
    await page.getByLabel('URL of a Parquet file').fill(site.url('flights-3m'))
    await page.keyboard.press('Enter')
    assert.deepEqual(await cells(page, 1), ['2001-01-01 00:01:00', '33', '2176', 'LAS', 'PHL'])
    const { bytes, requests } = site.traffic
    const { size } = statSync(site.path('flights-3m'))
    t.diagnostic(`${bytes} of ${size} bytes in ${requests} requests`)
    assert.ok(bytes > 0 && bytes < size / 8)
    await see(page, `${requests} requests`)
    await see(page, /Fetched 1\.\d+ MB of 13\.5 MB/)
  })

  test('reaches any of 100 million rows, and steps by single rows', async (t) => {
    const page = await openLocal(t, 'tall')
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

  test('copes with 4,000 columns and 40,000 chunks, by keyboard', async (t) => {
    const page = await openLocal(t, 'wide')
    assert.ok((await cells(page, 1)).length < 20)
    await page.getByRole('grid').press('End')
    await page.getByRole('columnheader', { name: 'c3999' }).waitFor()
    assert.equal((await cells(page, 10)).at(-1), '4008')
    await page.getByRole('application').press('End')
    await page.keyboard.press('ArrowDown')
    await see(page.getByLabel('File map'), 'c3999 group 1')
    await see(page.getByLabel('File map'), /^4000$/)
  })

  test('filters, prunes, keeps the view in the address, and downloads it', async (t) => {
    const page = await site.visit(t, { url: site.url('ids') })
    await addFilter(page, 'id', 'gte', '150000')
    await see(page, '50,000 of 200,000 rows')
    await see(page, 'Pruned 7 of 10 row groups')
    await goTo(page, 30_001)
    assert.deepEqual(await cells(page, 30_001), ['180000', 'row 180000'])
    await page.getByRole('columnheader', { name: 'id' }).click()
    await page.locator('rect', { hasText: '150000 up to 152000: 2,000' }).waitFor()
    await page.getByRole('tree').press('Space')
    await page.reload()
    assert.deepEqual(await cells(page, 1), ['row 150000'])
    const labels = Array.from({ length: 50_000 }, (_, index) => `row ${150_000 + index}`)
    const table = tableFromIPC(await download(page, 'Arrow'))
    assert.equal(table.numCols, 1)
    assert.deepEqual([...table.getChild('label')], labels)
    assert.equal(String(await download(page, 'CSV')), ['label', ...labels, ''].join('\r\n'))
  })

  test('cancels a count, and takes it up again', async (t) => {
    const page = await site.visit(t, { url: site.url('ids') })
    await cells(page, 1)
    let release
    site.traffic.gate = new Promise((resolve) => {
      release = resolve
    })
    await addFilter(page, 'label', 'ne', 'row 123456')
    assert.deepEqual(await cells(page, 1), ['0', 'row 0'])
    await button(page, 'Cancel').click()
    await see(page, 'At least')
    release()
    await button(page, 'Count the rest').click()
    await see(page, '199,999 of 200,000 rows')
  })

  test('keeps markup as text, and guards formulas', async (t) => {
    const page = await openLocal(t, 'markup')
    assert.deepEqual(await cells(page, 1), ['<script>alert(1)</script>', '=1+1', '-1'])
    await page.getByRole('columnheader', { name: '<img src=x onerror=alert(1)>' }).click()
    await see(page.locator('.plot'), '<b>bold</b>')
    await row(page, 2).getByRole('gridcell').first().dblclick()
    await see(page.getByRole('dialog'), '<b>bold</b>')
    assert.equal(await page.locator('main :is(img, script), main b:text-is("bold")').count(), 0)
    await page.keyboard.press('Escape')
    assert.deepEqual(String(await download(page, 'CSV')).split('\r\n'), [
      "<img src=x onerror=alert(1)>,'=SUM(A1),n",
      "<script>alert(1)</script>,'=1+1,-1",
      `<b>bold</b>,"'@a,""b""",`,
      '',
    ])
  })

  test('explains damage, and still shows the sound columns', async (t) => {
    const page = await openLocal(t, 'cut')
    await see(page.getByRole('alert'), 'This file is cut short')
    await page.locator('[type=file]').setInputFiles(site.path('damaged'))
    await see(page.getByRole('alert'), 'This file is damaged')
    assert.deepEqual(await cells(page, 2), ['1', 'unreadable'])
  })

  test('explains a bad address', async (t) => {
    const url = site.url('ids')
    const page = await site.visit(t)
    for (const [address, message] of [
      [{ url, filter: '[[' }, 'The "filter" part of the link cannot be read'],
      [{ url, columns: '["nope"]' }, 'no column "nope"'],
      [{ url, filter: '[["id","eq","x"]]' }, '"id" needs a number'],
      [{ url: 'javascript:1' }, 'must start with https://'],
      [{ url: site.url('missing') }, '404'],
    ]) {
      await page.goto(new URL(`#${new URLSearchParams(address)}`, page.url()).href)
      await see(page.getByRole('alert'), message)
    }
  })

  test('fits a phone, where the map answers to touch', async (t) => {
    const phone = { viewport: { width: 360, height: 700 }, hasTouch: true }
    const page = await site.visit(t, { url: site.url('ids') }, phone)
    await cells(page, 1)
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360)
    await button(page, 'Charts').tap()
    await page.getByRole('application').tap({ position: { x: 300, y: 155 } })
    await see(page.getByLabel('File map'), 'label group 9')
  })
})
