// What a visitor does most. These run in every browser.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import {
  addFilter,
  button,
  cells,
  chart,
  counted,
  focused,
  goTo,
  header,
  row,
  see,
} from '../support/actions.js'
import { expected, pathOf } from '../support/files.js'

export default function main(site) {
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
      Array.from(readFileSync(pathOf('twins'))),
    )
    await see(page, '1 row · 3 columns')
    assert.deepEqual(await cells(page, 1), ['1', '2', '3'])
    assert.equal(new URL(page.url()).hash, '')
  })

  test('shows the values of a local file exactly, and a huge one in parts', async (t) => {
    const page = await site.openLocal(t, 'types', { width: 3000, height: 520 })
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
    await focused(page.getByRole('grid'))
  })

  test('takes typed times in the zone of their column, and a bar as a filter', async (t) => {
    const page = await site.open(t, 'readings')
    await addFilter(page, 'at', 'eq', ' 2024-07-05 17:30:00 ')
    await counted(page, '1 of 480 rows')
    assert.equal((await cells(page, 1))[0], '2024-07-05 17:30:00+05:30')
    await button(page, 'Remove filter on at').click()
    const panel = await chart(page, 'at')
    await see(panel, 'Rows per 6 hours in Asia/Kolkata')
    await button(
      panel,
      '2024-07-02 06:00:00+05:30 up to 2024-07-02 12:00:00+05:30: 12 rows',
    ).click()
    await counted(page, '12 of 480 rows')
    assert.equal((await cells(page, 1))[0], '2024-07-02 06:00:00+05:30')
  })

  test('sorts by a click, pages at any depth, and keeps the row over a reload', async (t) => {
    const page = await site.open(t, 'shuffled')
    const ranked = (number) => [expected.byKey[number], 200_000 - number].map(String)
    const pair = async (number) => (await cells(page, number)).slice(0, 2)
    await header(page, 'key').click()
    await page.locator('[aria-sort=ascending]').waitFor()
    assert.equal((await pair(1))[1], '0')
    await header(page, 'key').click()
    await page.locator('[aria-sort=descending]').waitFor()
    for (const number of [1, 200_000, 100_000, 150_000]) {
      await goTo(page, number)
      assert.deepEqual(await pair(number), ranked(number))
    }
    await page.waitForFunction(() => location.hash.endsWith('row=150000'))
    await page.reload()
    assert.deepEqual(await pair(150_000), ranked(150_000))
    await header(page, 'key').click()
    await row(page, 1).waitFor()
    assert.equal((await pair(1))[0], '0')
  })

  test('searches the text at any depth and in any case', async (t) => {
    const page = await site.open(t, 'readings')
    for (const [text, count] of [
      ['NUMBER 2', 160],
      ['pune', 240],
      ['t47', 11],
      ['479', 1],
      ['.*', 0],
    ]) {
      await page.getByLabel('Search the text').fill(text)
      // The first waits for the pause that starts a search by itself.
      if (text !== 'NUMBER 2') await page.keyboard.press('Enter')
      await counted(page, `${count} of 480 rows`)
    }
    await page.getByLabel('Search the text').fill('')
    await addFilter(page, 'place', 'contains', 'name, number 1')
    await counted(page, '160 of 480 rows')
    await addFilter(page, 'site.tags', 'contains', 't47')
    await counted(page, '3 of 480 rows')
  })

  test('maps a geometry column, and filters by a dragged box', async (t) => {
    const page = await site.open(t, 'places')
    const map = (await chart(page, 'shape')).getByRole('img', { name: 'Map of the shapes' })
    // From the shapes' coordinates, which are 100 wide and 50 high, to the map's pixels.
    const { width } = await map.boundingBox()
    const place = (x, y) => [8 + (x * (width - 16)) / 100, 8 + ((50 - y) * (width - 16)) / 100]
    const isInked = ([left, top]) =>
      document.querySelector('.shape-map canvas').getContext('2d').getImageData(left, top, 1, 1)
        .data[3] > 0
    for (const pixel of [place(5, 20), place(80, 20), place(50, 50)])
      await page.waitForFunction(isInked, pixel)
    for (const pixel of [place(20, 20), place(90, 10)])
      assert.equal(await page.evaluate(isInked, pixel), false)

    const { x, y } = await map.boundingBox()
    const moveTo = ([left, top]) => page.mouse.move(x + left, y + top)
    await moveTo(place(95, 30))
    await page.mouse.down()
    await moveTo(place(65, 52))
    await page.mouse.up()
    // The line, and the points at 70, 80 and 90.
    await counted(page, '4 of 14 rows')
    assert.deepEqual([(await cells(page, 1))[0], (await cells(page, 2))[0]], ['1', '10'])
  })

  test('goes back from a local file to the start page, and forward to its view', async (t) => {
    const page = await site.openLocal(t, 'ids')
    await addFilter(page, 'id', 'lt', '7')
    await counted(page, '7 of 200,000 rows')
    await page.evaluate(() => history.back())
    await focused(button(page, 'Choose files'))
    await page.evaluate(() => history.forward())
    await counted(page, '7 of 200,000 rows')
  })
}
