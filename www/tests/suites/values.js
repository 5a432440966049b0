// Values and figures, as the page shows and saves them.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import {
  addFilter,
  button,
  cells,
  chart,
  counted,
  download,
  fact,
  follow,
  header,
  row,
  see,
} from '../support/actions.js'
import { expected, python } from '../support/files.js'

const WIDE = { width: 2600, height: 800 }

export default function values(site) {
  test('shows what is stored, and loses no cell to a bad neighbour', async (t) => {
    const page = await site.open(t, 'stored', {}, WIDE)
    assert.deepEqual(await cells(page, 1), [
      '{"b": 1234567890.123456789012, "1":[NaN, -Infinity]}',
      '{"k": 1, "k": 2}',
      '0x5ac3bc72696368',
      'a\ufffdb',
      'unreadable',
    ])
    const point = '{"type": "Point", "coordinates": [1.5, 2]}'
    assert.deepEqual(await cells(page, 2), ['{not json', '{}', '0x00ff', 'sound', point])
    await row(page, 1).getByText('unreadable').dblclick()
    await see(page.getByRole('dialog'), /geometry.*WKB/)
    await page.keyboard.press('Escape')

    await page.getByLabel('Binary as text').check()
    await see(row(page, 1), 'Zürich')
    assert.equal((await cells(page, 2))[2], '0x00ff')
    await page.getByLabel('Search the text').fill('ZÜR')
    await counted(page, '1 of 2 rows')

    await follow(page, site.link({ url: site.url('duckdb') }))
    assert.deepEqual(await cells(page, 1), ['{"on": "2024-02-29"}', 'P1Y2M3DT4.5S', 'infinity'])
    assert.equal(await fact(await chart(page, 'until'), 'Max'), '2024-01-01 00:00:00')
  })

  test('takes a date for all of that day', async (t) => {
    const page = await site.open(t, 'flights-3m')
    const { equal, less_equal, greater } = expected.flights
    for (const [operator, count] of Object.entries({ eq: equal, lte: less_equal, gt: greater })) {
      await addFilter(page, 'date', operator, '2001-03-05')
      await counted(page, `${count.toLocaleString('en')} of 3,000,000 rows`)
      await button(page, 'Remove filter on date').click()
    }
  })

  test('gives figures in the terms of the grid, with labels that can be read', async (t) => {
    const page = await site.open(t, 'readings', {}, WIDE)
    const map = page.getByLabel('File map')
    for (const [name, least, most] of [
      ['at', '2024-07-01 05:30:00+05:30', '2024-07-11 05:00:00+05:30'],
      ['clock', '00:00:00', '23:30:00'],
      ['ratio', '0.1', '0.9'],
    ]) {
      const panel = await chart(page, name)
      assert.deepEqual([await fact(panel, 'Min'), await fact(panel, 'Max')], [least, most])
      await see(map, most)
      assert.equal(await fact(map, 'Lower bound'), least)
      await map.getByRole('application').press('ArrowRight')
    }
    for (const [name, mean] of [
      ['day', '20240102'],
      ['cost', '59.875'],
      ['big', `${2n ** 62n + 1_896_600n}.5`],
      ['at'],
    ]) {
      const panel = await chart(page, name)
      if (mean) assert.equal(await fact(panel, 'Mean'), mean)
      await panel.locator('.axis span').first().waitFor()
      const edges = await panel.locator('.axis').evaluate((axis) => [
        ...[...axis.children].flatMap((label) => {
          const { left, right } = label.getBoundingClientRect()
          return [left, right]
        }),
        axis.getBoundingClientRect().right,
      ])
      assert.deepEqual(
        edges,
        edges.toSorted((a, b) => a - b),
        `the labels of ${name} overlap`,
      )
    }
    await button(
      await chart(page, 'place'),
      'A station with a long name, number 2 160 (33.3%)',
    ).click()
    await counted(page, '160 of 480 rows')
  })

  test('maps shapes across the antimeridian side by side, and filters there', async (t) => {
    const page = await site.open(t, 'pacific')
    const panel = await chart(page, 'shape')
    await see(header(page, 'shape'), 'geometry')
    assert.equal(await fact(panel, 'X'), '175 to -175')
    const { x, y, width, height } = await panel.locator('canvas').boundingBox()
    await page.mouse.move(x + 0.35 * width, y + 2)
    await page.mouse.down()
    await page.mouse.move(x + 0.75 * width, y + height - 2)
    await page.mouse.up()
    await counted(page, '4 of 11 rows')
    await see(panel, '179 to -178')
  })

  test('narrows "match any" by a bar, and does not widen it', async (t) => {
    const filter = '[["cost","lt","3"],["cost","gte","117"]]'
    const page = await site.open(t, 'readings', { filter, match: 'any' })
    await button(await chart(page, 'day'), '20240102: 8 rows').click()
    await counted(page, '8 of 480 rows')
    await page.reload()
    await counted(page, '8 of 480 rows')
  })

  test('writes CSV of one column that pyarrow reads back whole', async (t) => {
    const bytes = await download(await site.open(t, 'gaps'), 'CSV')
    assert.deepEqual([...bytes.subarray(0, 3)], [0xef, 0xbb, 0xbf])
    const program = `import sys, pyarrow.csv as csv
options = csv.ConvertOptions(strings_can_be_null=True)
names = csv.read_csv(sys.stdin.buffer, convert_options=options)["name"].to_pylist()
print(len(names), names.count(None), names.count("\\xe9"))`
    assert.equal(python(['-c', program], bytes), '1000 20 980\n')
  })

  test('keeps markup as text, and guards formulas', async (t) => {
    const page = await site.openLocal(t, 'markup')
    assert.deepEqual(await cells(page, 1), ['<script>alert(1)</script>', '=1+1', '-1'])
    await see(await chart(page, '<img src=x onerror=alert(1)>'), '<b>bold</b>')
    await row(page, 2).getByRole('gridcell').first().dblclick()
    await see(page.getByRole('dialog'), '<b>bold</b>')
    assert.equal(await page.locator('main :is(img, script), main b:text-is("bold")').count(), 0)
    await page.keyboard.press('Escape')
    assert.deepEqual(String(await download(page, 'CSV')).split('\r\n'), [
      "\ufeff<img src=x onerror=alert(1)>,'=SUM(A1),n",
      "<script>alert(1)</script>,'=1+1,-1",
      `<b>bold</b>,"'@a,""b""",`,
      '',
    ])
  })
}
