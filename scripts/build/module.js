import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { WASM_TARGET } from '../setup/rust.js'
import { log } from '../system/log.js'
import { root, workFolder } from '../system/paths.js'
import { run } from '../system/run.js'
import { cacheModule } from './module-cache.js'
import { trapOnPanic } from './panics.js'

/** @import { Variant } from './variants.js' */

/** A debug module builds in seconds, has overflow checks, and keeps the message of a panic. */
const isDebug = Boolean(process.env.MARQUETRY_DEBUG)
const PROFILE = isDebug ? 'checked' : 'release'

const OPTIMISATIONS = [
  '-O3',
  // LLVM has chosen what to inline, and larger functions take longer to compile in the engine.
  '--one-caller-inline-max-function-size=0',
  // Splitting the data around each erased panic location would cost more than gzipped zeros do.
  '--skip-pass=memory-packing',
  '--strip-producers',
]

/**
 * Builds a variant's optimised module, with wasm-bindgen's script and types for it.
 * @param {Variant} variant
 */
export function buildModule(variant) {
  return cacheModule(variant, async () => {
    log(`Building the ${variant.name} module`)
    const folder = join(workFolder, `module-${variant.name}`)
    mkdirSync(folder, { recursive: true })
    await run('wasm-bindgen', ['--target', 'bundler', '--out-dir', folder, await compile(variant)])

    const path = join(folder, 'marquetry_bg.wasm')
    if (!isDebug) {
      writeFileSync(path, trapOnPanic(readFileSync(path)))
      const names = process.env.MARQUETRY_KEEP_NAMES ? '--debuginfo' : '--strip-debug'
      await run('wasm-opt', [...OPTIMISATIONS, names, path, '-o', path])
    }
    return {
      wasm: readFileSync(path),
      script: readFileSync(join(folder, 'marquetry_bg.js'), 'utf8'),
      types: readFileSync(join(folder, 'marquetry.d.ts'), 'utf8'),
    }
  })
}

/** @param {Variant} variant */
async function compile({ folder, features, rustflags, crateFlags }) {
  // Not the tests' folder, so that neither makes cargo start over for the other.
  const targetFolder = join(root, 'target/modules', folder)
  const flags = JSON.stringify(rustflags)
  const args = [
    ...['rustc', '--profile', PROFILE, '--lib', '--crate-type', 'cdylib'],
    ...['--target', WASM_TARGET, '--target-dir', targetFolder],
    ...['--config', `target.${WASM_TARGET}.rustflags=${flags}`],
    ...['--no-default-features', '--features', features.join(',')],
    ...['--', ...crateFlags],
  ]
  await run('cargo', args)
  return join(targetFolder, WASM_TARGET, PROFILE, 'marquetry.wasm')
}
