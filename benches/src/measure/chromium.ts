import { chromium } from 'playwright-core'
import { BROWSER_NAMES, findChromium } from '../../../scripts/setup/chromium.js'
import { Failure } from '../../../scripts/system/log.js'
import type { Answer, Request } from '../host/serve.js'
import type { Launcher } from './host.js'
import { serveStage } from './site.js'

/** What host/page.ts defines in the page. */
declare function serve(request: Request): Promise<Answer>

export async function startChromium(stage: string): Promise<Launcher> {
  const executablePath = findChromium()
  if (!executablePath) throw new Failure(`Expected one of ${BROWSER_NAMES.join(', ')} on PATH.`)
  const url = await serveStage(stage)
  const browser = await chromium.launch({
    executablePath,
    // Chromium refuses to start its sandbox as root.
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      '--disable-background-networking',
      '--disable-gpu',
      '--disable-quic',
      // For host/held.ts.
      '--js-flags=--expose-gc',
      '--enable-precise-memory-info',
    ],
  })
  const session = await browser.newBrowserCDPSession()

  async function listRenderers(): Promise<number[]> {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo')
    return processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id)
  }

  return {
    versions: { Chromium: browser.version() },
    async launch() {
      // Each page has its own context, and so its own process and caches.
      const page = await browser.newPage()
      await page.goto(url)
      return {
        ask: (request) => page.evaluate((given) => serve(given), request),
        processIds: listRenderers,
        close: () => page.close(),
      }
    },
    close: () => browser.close(),
  }
}
