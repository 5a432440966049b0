import { join } from 'node:path'
import { chromium, firefox } from 'playwright-core'
import { FIREFOX_SETTINGS } from '../../../pkg-tests/support/firefox.js'
import { skipUnless } from '../../../pkg-tests/support/skip.js'
import { findHeadlessChromium } from '../../../scripts/setup/chromium.js'
import { setUpRuntimes } from '../../../scripts/setup/runtimes.js'

const chromiumPath = findHeadlessChromium()
const runtimes = await setUpRuntimes()

export const CHROMIUM = {
  needs: skipUnless(chromiumPath, 'there is no chromium on PATH'),
  launch: () =>
    chromium.launch({
      executablePath: chromiumPath,
      // Chromium refuses to start its sandbox as root.
      chromiumSandbox: process.getuid?.() !== 0,
      // An emulated GPU costs more than painting without one.
      args: ['--disable-gpu', '--disable-software-rasterizer'],
    }),
}

export const FIREFOX = {
  needs: skipUnless(runtimes, 'Firefox comes with micromamba'),
  // This channel drives an ordinary Firefox, through WebDriver BiDi. From 1.65 on, Playwright sends
  // it a command that Firefox 157 lacks, which is why package.json has an older one.
  launch: () =>
    firefox.launch({
      channel: 'moz-firefox',
      executablePath: join(runtimes, 'firefox'),
      firefoxUserPrefs: FIREFOX_SETTINGS,
    }),
}
