import { join } from 'node:path'
import { replaceFile } from '../system/files.js'
import { workFolder } from '../system/paths.js'
import { findProgram } from '../system/run.js'

export const BROWSER_NAMES = ['chromium', 'chromium-browser', 'google-chrome']

export function findChromium() {
  return BROWSER_NAMES.map(findProgram).find(Boolean)
}

/** For Playwright. The shell draws no window, so a page takes a quarter of the processor time. */
export function findHeadlessChromium() {
  return findProgram('chromium-headless-shell') ?? findChromium()
}

/** The environment in which wasm-pack's tests run in Chromium, or undefined without one. */
export function setUpChromium() {
  const binary = findChromium()
  if (!binary || !findProgram('chromedriver')) return undefined

  const args = [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-gpu',
    '--disable-quic',
    '--disable-sync',
    '--no-first-run',
  ]
  // Chromium refuses to start its sandbox as root.
  if (process.getuid?.() === 0) args.push('--no-sandbox')
  const settings = join(workFolder, 'webdriver.json')
  replaceFile(settings, JSON.stringify({ 'goog:chromeOptions': { binary, args } }))

  return {
    WASM_BINDGEN_TEST_WEBDRIVER_JSON: settings,
    // Without this, a test that does not name the browser in its source is passed over.
    WASM_BINDGEN_USE_BROWSER: '1',
    // Seconds. CI gives these tests a low priority.
    WASM_BINDGEN_TEST_TIMEOUT: '600',
    WASM_BINDGEN_TEST_DRIVER_TIMEOUT: '120',
  }
}
