import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Failure, log } from '../system/log.js'
import { root } from '../system/paths.js'
import { findProgram, prependToPath, probe, run } from '../system/run.js'
import { installOnce } from './cache.js'
import { createCondaEnvironment } from './conda.js'

export const WASM_TARGET = 'wasm32-unknown-unknown'
const CONDA_RUST_VERSION = '1.96.0'

/** Puts a Rust toolchain that can build for wasm32 on PATH. */
export async function setUpRust() {
  // Either would replace the flags of .cargo/config.toml, and so silently turn SIMD off.
  delete process.env.RUSTFLAGS
  delete process.env.CARGO_ENCODED_RUSTFLAGS

  const oldest = readOldestVersion()
  const found = probe('rustc', ['--version'])?.split(' ')[1]
  const isRecent = found !== undefined && found.localeCompare(oldest, 'en', { numeric: true }) >= 0
  if (isRecent && hasWasmTarget()) return

  if (findProgram('micromamba')) {
    const folder = await installOnce(`rust-${CONDA_RUST_VERSION}`, installFromConda)
    prependToPath(join(folder, 'bin'))
  } else if (isRecent && findProgram('rustup')) {
    log(`Adding the ${WASM_TARGET} target`)
    await run('rustup', ['target', 'add', WASM_TARGET], { isProgress: true }).catch(() => {
      throw new Failure(`rustup could not add ${WASM_TARGET}. Add it, or put micromamba on PATH.`)
    })
  } else {
    const state = isRecent ? `${found} without that target` : (found ?? 'no rustc')
    throw new Failure(
      `Expected Rust ${oldest} or later with the ${WASM_TARGET} target, found ${state}. ` +
        'Install or update it with rustup, or put micromamba on PATH.',
    )
  }
}

function readOldestVersion() {
  const manifest = readFileSync(join(root, 'Cargo.toml'), 'utf8')
  const version = manifest.match(/^rust-version = "(.+)"/m)?.[1]
  if (!version) throw new Failure('Expected a rust-version in Cargo.toml.')
  return version
}

function hasWasmTarget() {
  const libraries = probe('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET])
  return libraries !== undefined && existsSync(libraries)
}

/** @param {string} folder */
function installFromConda(folder) {
  const packages = [
    `rust=${CONDA_RUST_VERSION}`,
    `rust-std-${WASM_TARGET}=${CONDA_RUST_VERSION}`,
    'wasm-pack',
    'binaryen',
  ]
  return createCondaEnvironment(folder, packages)
}
