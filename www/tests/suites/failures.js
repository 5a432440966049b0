// Whatever goes wrong, the visitor is told in their own terms and can go on.
import assert from 'node:assert/strict'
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
  parameters,
  saved,
  see,
} from '../support/actions.js'
import { pathOf } from '../support/files.js'

async function notice(page, title) {
  await see(page.getByRole('alert'), title)
  return page.getByRole('alert').locator('strong, p').allTextContents()
}

export default function failures(site) {
  test('checks a value in the form, and shows an example', async (t) => {
    const page = await site.open(t, 'readings')
    for (const [column, value, complaint] of [
      ['at', 'July 5', /such as 2024-07-05 .*"July 5" is not one/],
      ['at', '2024-02-30', /"2024-02-30" is not one/],
      ['cost', '1,5', /needs a number, such as 12\.50/],
    ]) {
      await addFilter(page, column, 'eq', value)
      await see(page.getByRole('alert'), complaint)
      await focused(page.getByLabel('Value', { exact: true }))
      assert.equal(await page.locator('.chip').count(), 0)
      assert.equal(parameters(page).get('filter'), null)
    }
    await addFilter(page, 'day', 'eq', ' 20240101 ')
    await counted(page, '160 of 480 rows')
    await addFilter(page, '$or', 'ne', '3')
    await counted(page, '120 of 480 rows')
    await page.getByLabel('Combine filters').selectOption('any')
    await counted(page, '400 of 480 rows')
  })

  test('cancels a count, and takes it up again', async (t) => {
    const page = await site.open(t, 'ids')
    await cells(page, 1)
    let release
    site.traffic.gate = new Promise((resolve) => {
      release = resolve
    })
    await addFilter(page, 'label', 'ne', 'row 123456')
    assert.deepEqual(await cells(page, 1), ['0', 'row 0'])
    await button(page, 'Cancel').click()
    await see(page, 'At least')
    await focused(page.getByRole('grid'))
    release()
    await button(page, 'Count the rest').click()
    await counted(page, '199,999 of 200,000 rows')
  })

  test('tries a count, a chart and a download again', async (t) => {
    const page = await site.open(t, 'shuffled', { columns: '["id","parity"]' })
    async function failOnce(start) {
      site.traffic.status = 403
      await start()
      await notice(page, 'The server refused access')
      site.traffic.status = undefined
      return button(page, 'Try again')
    }
    await cells(page, 1)
    await (await failOnce(() => addFilter(page, 'key', 'lt', '1000'))).click()
    await counted(page, '1,000 of 200,000 rows')
    await focused(page.getByRole('grid'))

    await follow(page, site.link({ url: site.url('ids') }))
    await cells(page, 1)
    await (await failOnce(() => chart(page, 'id'))).click()
    await see(page.getByLabel('Column chart'), '99999.5')

    await button(page, 'Download').click()
    const retry = await failOnce(() => page.getByRole('button', { name: 'Arrow' }).click())
    assert.ok((await saved(page, retry)).length > 3e6)
    await page.keyboard.press('Escape')
    await focused(button(page, 'Download'))
  })

  test('gives up on a server that hangs while scrolling', async (t) => {
    const page = await site.open(t, 'ids')
    await cells(page, 1)
    site.traffic.gate = new Promise(() => {})
    await goTo(page, 100_001)
    await see(page, 'Waiting for the data…')
    await notice(page, 'The server is not answering')
    site.traffic.gate = undefined
    await button(page, 'Try again').click()
    await page.getByRole('alert').waitFor({ state: 'detached' })
    assert.deepEqual(await cells(page, 100_001), ['100000', 'row 100000'])
  })

  test('explains damage, and still shows the sound columns', async (t) => {
    const page = await site.openLocal(t, 'cut')
    await notice(page, 'This file is cut short')
    const picker = page.locator('[type=file]').first()
    await picker.setInputFiles({
      name: 'a.csv',
      mimeType: 'text/csv',
      buffer: Buffer.from('a,b\n1,2\n'),
    })
    assert.deepEqual(await notice(page, 'This is not a Parquet file'), [
      'This is not a Parquet file',
      'It looks like CSV.',
      'Choose another file.',
    ])
    await picker.setInputFiles(pathOf('damaged'))
    assert.deepEqual(await notice(page, 'This file is damaged'), [
      'This file is damaged',
      'In column "label", row group 0: A page does not match its checksum.',
      'Get a new copy. If only some columns are affected, hide them to read the rest.',
    ])
    assert.deepEqual(await cells(page, 2), ['1', 'unreadable'])
    await button(await chart(page, 'label'), 'Try again').waitFor()
    assert.equal(await page.getByText('Get a new copy').count(), 1)
  })

  test('speaks of CORS only where that may be the cause', async (t) => {
    const page = await site.visit(t)
    const address = page.getByLabel('URL of a Parquet file')
    for (const [name, status, title] of [
      ['missing', undefined, 'There is no file at this address'],
      ['no-cors', undefined, 'The server could not be reached'],
      ['ids', 403, 'The server refused access'],
    ]) {
      site.traffic.status = status
      await address.fill(site.url(name))
      await button(page, 'Open URL').click()
      const text = (await notice(page, title)).join(' ')
      assert.equal(text.split('CORS').length - 1, name === 'no-cors' ? 1 : 0, text)
      await focused(address)
    }
    site.traffic.status = undefined
    await button(page, 'Try again').click()
    await counted(page, '200,000 rows')
  })

  test('explains a bad address', async (t) => {
    const url = site.url('ids')
    const page = await site.visit(t)
    await page.getByLabel('URL of a Parquet file').fill('data.parquet')
    await page.keyboard.press('Enter')
    await see(page.getByRole('alert'), 'Give a whole address')
    for (const [address, message] of [
      [{ url, filter: '[[' }, 'The "filter" part of the link cannot be read'],
      [{ url: 'javascript:1' }, 'must start with https://'],
      [{ url, columns: '["nope"]' }, 'no column "nope"'],
      [{ url, sort: '[["nix","asc"]]' }, 'no column "nix"'],
      [{ url, filter: '[["id","eq","x"]]' }, '"id" needs a number'],
    ]) {
      await follow(page, site.link(address))
      await see(page.getByRole('alert'), message)
    }
    await button(page, 'Show the whole file').click()
    assert.deepEqual(await cells(page, 1), ['0', 'row 0'])
  })
}
