// Files of real size, equal to pyarrow in every value.
import { after, before, describe, test } from 'node:test'
import { needsBrowser, startBrowser } from '../support/browser.js'
import { flightsPath, writeTrips } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { collect, joinBatches } from '../support/outputs.js'
import { describeEntries } from './entries.js'

const files = [['flights-3m', flightsPath], ...Object.entries(await writeTrips())]

describeEntries('large files', {}, ({ openParquet }) => {
  for (const [name, path] of files) {
    test(name, async () => {
      const file = await openParquet(path)
      const options = { dictionary: true }
      await assertReadsAs(await file.read(), path)
      await assertReadsAs(await file.read(options), path, options)
      await assertReadsAs(joinBatches(await collect(file.batches(options))), path, options)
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
