// The recipe of docs/geometry.md, as a user of the map meets it.
import assert from 'node:assert/strict'
import { readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import { root } from '../../scripts/system/paths.js'
import { findExamples } from '../docs/examples.js'
import { createProject } from '../docs/project.js'
import { runInBrowser } from '../docs/runners.js'
import { needsBrowser, startBrowser } from '../support/browser.js'
import { files } from './oracle.js'

/** The buildings are squares that cover a quarter of the ground. */
const COVERED = 0.25
/** Room for 14 by 7 of them. */
const SCREEN = { width: 652, height: 430 }
/** Only there to end a hang. */
const MOST_LOOKS = 100
/** More could leave the buildings behind. */
const MOST_DRAGS = 7

/** The share of the screen that has the recipe's colour. */
async function measureCover(page) {
  const picture = (await page.screenshot()).toString('base64')
  return page.evaluate(async (picture) => {
    const bytes = Uint8Array.from(atob(picture), (character) => character.charCodeAt(0))
    const image = await createImageBitmap(new Blob([bytes]))
    const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d')
    canvas.drawImage(image, 0, 0)
    const { data } = canvas.getImageData(0, 0, image.width, image.height)
    let count = 0
    for (let at = 0; at < data.length; at += 4) count += data[at] > 150 && data[at + 1] < 147
    return count / (image.width * image.height)
  }, picture)
}

async function waitForFullMap(page) {
  let cover
  for (let look = 0; look < MOST_LOOKS; look++) {
    await setTimeout(300)
    cover = await measureCover(page)
    if (Math.abs(cover - COVERED) < 0.03) return
  }
  assert.fail(`The buildings cover ${cover} of the screen.`)
}

async function drag({ mouse }) {
  await mouse.move(SCREEN.width - 50, SCREEN.height - 50)
  await mouse.down()
  await mouse.move(50, 50, { steps: 2 })
  await mouse.up()
}

const countFetchedBytes = (page) =>
  page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(({ name }) => name.endsWith('.parquet'))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  )

test(
  'deck.gl draws the polygons in view, and others after a drag',
  needsBrowser,
  async (context) => {
    const examples = findExamples(readFileSync(join(root, 'docs/geometry.md'), 'utf8'))
    const recipe = examples.find(({ code }) => code.includes('new Deck'))
    const [project, browser] = await Promise.all([createProject(), startBrowser()])
    context.after(() => Promise.all([project.close(), browser.close()]))

    await runInBrowser(recipe, project, browser, async (page) => {
      await page.evaluate(() => document.querySelector('input').remove())
      await page.setViewportSize(SCREEN)
      await waitForFullMap(page)
      const first = await countFetchedBytes(page)
      // A busy page misses some drags, and a short way may stay within the pages already fetched.
      for (let drags = 0; drags < MOST_DRAGS; drags++) {
        await drag(page)
        await setTimeout(500)
        await waitForFullMap(page)
        if ((await countFetchedBytes(page)) > first) break
      }
      const both = await countFetchedBytes(page)
      context.diagnostic(`${first} bytes for the first view, and ${both} with the second`)
      assert.ok(first < both && both < statSync(files.buildings).size / 4)
    })
  },
)
