// Each function puts one tool on PATH, keeping a suitable one that is there. Rust comes first.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Failure } from '../system/log.js'
import { root } from '../system/paths.js'
import { findProgram, prependToPath, probe, run } from '../system/run.js'
import { installOnce } from './cache.js'

const WASM_PACK_VERSION = '0.14.0'
const BINARYEN_VERSION = '132.0.0'
/** Older ones do not know the wasm features that rustc turns on. */
const OLDEST_BINARYEN = 121

/** The command line and the crate must have the very same version. */
export async function setUpWasmBindgen() {
  const lock = readFileSync(join(root, 'Cargo.lock'), 'utf8')
  const version = lock.match(/^name = "wasm-bindgen"\nversion = "(.+)"/m)?.[1]
  if (!version) throw new Failure('Expected wasm-bindgen in Cargo.lock.')
  if (probe('wasm-bindgen', ['--version'])?.split(' ')[1] === version) return
  // Its default feature is TLS, a large C library. The test runner needs none for a local driver.
  await installCrate('wasm-bindgen', 'wasm-bindgen-cli', version, ['--no-default-features'])
}

export async function setUpWasmPack() {
  if (!findProgram('wasm-pack')) await installCrate('wasm-pack', 'wasm-pack', WASM_PACK_VERSION)
}

export async function setUpWasmOpt() {
  const found = Number(probe('wasm-opt', ['--version'])?.match(/version (\d+)/)?.[1])
  if (found >= OLDEST_BINARYEN) return
  const installed = await installOnce(`binaryen-${BINARYEN_VERSION}`, (folder) => {
    const args = ['install', '--prefix', folder, '--no-audit', '--no-fund']
    return run('npm', [...args, `binaryen@${BINARYEN_VERSION}`], { isProgress: true })
  })
  prependToPath(join(installed, 'node_modules/.bin'))
}

/**
 * @param {string} tool
 * @param {string} crate
 * @param {string} version
 * @param {string[]} flags
 */
async function installCrate(tool, crate, version, flags = []) {
  const installed = await installOnce(`${tool}-${version}`, (folder) => {
    // A debug build takes a fraction of the time and runs fast enough. There is no --locked,
    // since a published lock file can name a release that a registry no longer serves.
    const args = ['install', crate, '--version', version, '--debug', '--root', folder, ...flags]
    return run('cargo', args, { env: { CARGO_PROFILE_DEV_DEBUG: 'false' }, isProgress: true })
  })
  prependToPath(join(installed, 'bin'))
}
