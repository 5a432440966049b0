// Files of real size, equal to pyarrow in every value.
import { after, before, describe, test } from 'node:test'
import { needsBrowser, startBrowser } from '../support/browser.js'
import { flightsPath, writeTrips } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { chooseCases, describeEntries } from './entries.js'
import { assertReadsInWays } from './ways.js'

const files = [['flights-3m', flightsPath], ...Object.entries(await writeTrips())]

const WAYS = [
  ['read', {}],
  ['read', { dictionary: true }],
  ['batches', { dictionary: true }],
]

describeEntries('large files', {}, ({ openParquet }, entry) => {
  for (const [number, [name, path]] of files.entries()) {
    test(name, async () => {
      const file = await openParquet(path)
      await assertReadsInWays(file, chooseCases(WAYS, entry, number), { path })
      file.close()
    })
  }
})

describe('large files in Chromium', needsBrowser, () => {
  let site
  before(async () => {
    site = await startBrowser()
  })
  after(() => site?.close())

  for (const [name, path] of files) {
    test(name, async () => {
      await site.evaluate(async (address) => {
        const { readParquet } = await import('/marquetry.js')
        const ipc = await readParquet(await (await fetch(address)).blob())
        // As a Blob, the body stays out of the browser's debugging protocol.
        await fetch('/result', { method: 'POST', body: new Blob([ipc]) })
      }, site.host(path))
      await assertReadsAs(site.take('/result'), path)
    })
  }
})
