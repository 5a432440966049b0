import { readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { WASM_TARGET } from '../setup/rust.js'
import { root } from '../system/paths.js'
import { probe, run } from '../system/run.js'
import { runStep } from './step.js'

/** @import { Variant } from './variants.js' */

/**
 * Builds a variant's optimised module, with wasm-bindgen's script and types for it.
 * @param {Variant} variant
 */
export async function buildModule(variant) {
  const compiled = await compileCrate(variant)
  const names = process.env.MARQUETRY_KEEP_NAMES ? '--debuginfo' : '--strip-debug'
  const inputs = {
    files: [compiled, fileURLToPath(import.meta.url)],
    settings: [names, probe('wasm-opt', ['--version'])],
  }
  const folder = await runStep(`module-${variant.name}`, inputs, async (out) => {
    await run('wasm-bindgen', ['--target', 'bundler', '--out-dir', out, compiled])
    // V8 optimises a function at a time: merged into their one caller, hot loops would wait longer
    // for that, and get worse registers.
    const keepFunctions = '--one-caller-inline-max-function-size=20'
    const args = [
      '-O3',
      keepFunctions,
      names,
      '--strip-producers',
      'marquetry_bg.wasm',
      '-o',
      'optimised.wasm',
    ]
    await run('wasm-opt', args, { cwd: out })
  })
  return {
    wasm: readFileSync(join(folder, 'optimised.wasm')),
    script: readFileSync(join(folder, 'marquetry_bg.js'), 'utf8'),
    types: readFileSync(join(folder, 'marquetry.d.ts'), 'utf8'),
  }
}

/** @param {Variant} variant */
async function compileCrate({ name, features, rustflags }) {
  // A folder of its own, so that neither tests nor other variants make cargo start over.
  const targetFolder = join(root, 'target/modules', name)
  const flags = JSON.stringify([...rustflags, ...remapPaths()])
  await run('cargo', [
    ...['rustc', '--release', '--lib', '--crate-type', 'cdylib'],
    ...['--target', WASM_TARGET, '--target-dir', targetFolder],
    ...['--config', `target.${WASM_TARGET}.rustflags=${flags}`],
    ...(features ? ['--no-default-features', '--features', features.join(',')] : []),
  ])
  return join(targetFolder, WASM_TARGET, 'release/marquetry.wasm')
}

/** Panic locations would carry the builder's folders into the module. The last match wins. */
function remapPaths() {
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), '.cargo')
  return [
    [probe('rustc', ['--print', 'sysroot']), 'rust'],
    [root, '.'],
    [join(cargoHome, 'registry/src'), 'crates'],
  ].map(([from, to]) => `--remap-path-prefix=${from}=${to}`)
}
