// Opens the pages of apps/pages/ in Chromium. Each leaves a promise in `globalThis.result`.
import assert from 'node:assert/strict'
import { after } from 'node:test'
import { chromium } from 'playwright-core'
import { findHeadlessChromium } from '../../../scripts/setup/chromium.js'
import { assertReadsAs } from '../../support/oracle.js'
import { mixed, orders } from './project.js'

export const PAGES = ['full', 'mixed', 'slim', 'threaded', 'rows']

let launched
after(async () => (await launched)?.close())

/** The page's result. `prepare` runs in the page before its scripts do. */
export async function visit(url, prepare) {
  // Chromium refuses to start its sandbox as root.
  const chromiumSandbox = process.getuid?.() !== 0
  launched ??= chromium.launch({ executablePath: findHeadlessChromium(), chromiumSandbox })
  const page = await (await launched).newPage()
  const strays = []
  await page.route(
    ({ origin }) => origin !== new URL(url).origin,
    (route) => {
      strays.push(route.request().url())
      return route.abort()
    },
  )
  const crash = new Promise((_, reject) => page.on('pageerror', reject))
  crash.catch(() => {})
  try {
    if (prepare) await page.addInitScript(prepare)
    await page.goto(url)
    const result = await Promise.race([takeResult(page), crash])
    assert.deepEqual(strays, [], 'The page asked another origin.')
    return result
  } finally {
    await page.close()
  }
}

async function takeResult(page) {
  for (let tries = 0; tries < 1200; tries++) {
    // Not waitForFunction, whose eval a Content Security Policy forbids.
    const result = await page.evaluate(() => globalThis.result)
    if (result) return result
    await page.waitForTimeout(50)
  }
  throw new Error('The page left no result.')
}

export async function assertPagesRead(origin, names = PAGES) {
  for (const name of names) {
    const result = await visit(`${origin}/${name}.html`)
    if (name === 'rows') assertOrderRows(result)
    else
      await assertReadsAs(result, name === 'mixed' ? mixed : orders, {
        valuesOnly: name === 'parts',
      })
  }
}

/** As writers/basics.py writes them. */
function assertOrderRows(rows) {
  const city = (row) => (row % 13 === 5 ? null : `città ${String(row % 37).padStart(2, '0')}`)
  const expected = Array.from({ length: 5000 }, (_, row) => ({ id: BigInt(row), city: city(row) }))
  assert.deepEqual(rows, expected)
}
