import assert from 'node:assert/strict'
import { test } from 'node:test'
import axe from 'axe-core'
import { addFilter, button, cells, chart, see } from '../support/actions.js'

/** By axe's default rules: WCAG 2.1 A and AA, and its best practices. */
async function check(page) {
  if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(axe.source)
  const { violations } = await page.evaluate(() =>
    globalThis.axe.run({ resultTypes: ['violations'], preload: false }),
  )
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))
  assert.deepEqual(found, [])
}

export default function accessibility(site) {
  for (const colorScheme of ['dark', 'light']) {
    test(`passes axe in the ${colorScheme} theme`, async (t) => {
      const page = await site.open(t, 'sealed', {}, { width: 1200, height: 520 })
      await page.emulateMedia({ colorScheme })
      await page.getByRole('alert').waitFor()
      await check(page)
      const address = {
        url: site.url('readings'),
        filter: '[["day","gt","0"]]',
        sort: '[["at","asc"]]',
      }
      await page.goto(site.link(address))
      await cells(page, 1)
      await see(await chart(page, 'at'), 'Rows per')
      await addFilter(page, 'at', 'eq', 'soon')
      await check(page)
      await button(page, 'Copy as code').click()
      await check(page)
    })
  }

  test('passes axe on a phone', async (t) => {
    const page = await site.open(t, 'stored', {}, { width: 360, height: 640 })
    await cells(page, 1)
    await check(page)
    await button(page, 'Columns').click()
    await check(page)
    await page.getByRole('treeitem', { name: 'json' }).click()
    await see(page.getByLabel('Column chart'), 'Distinct')
    await check(page)
    await button(page, 'Download').click()
    await check(page)
  })
}
