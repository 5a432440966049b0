import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { WASM_TARGET } from '../setup/rust.js'
import { log } from '../system/log.js'
import { root, workFolder } from '../system/paths.js'
import { run } from '../system/run.js'
import { shortenImports } from './imports.js'
import { listAttributes } from './levels.js'
import { cacheModule } from './module-cache.js'
import { trapOnPanic } from './panics.js'

/** @import { Variant } from './variants.js' */

/** A debug module builds in seconds, has overflow checks, and keeps the message of a panic. */
const isDebug = Boolean(process.env.MARQUETRY_DEBUG)
const PROFILE = isDebug ? 'checked' : 'release'

const OPTIMISATIONS = [
  // The first kilobyte is the far end of the stack, so a small sum in an address can be an offset.
  '--low-memory-unused',
  '-O3',
  // LLVM has chosen what to inline, and larger functions take longer to compile in the engine.
  '--one-caller-inline-max-function-size=0',
  // Splitting the data around each erased panic location would cost more than gzipped zeros do.
  '--skip-pass=memory-packing',
  // Similar functions compress better side by side.
  '--reorder-functions-by-name',
  '--strip-producers',
]
const IR_FILE = 'marquetry.ll'
/** Stops in a few seconds, before LLVM optimises, makes wasm or links. */
const NAMES_ONLY = [
  '-Cno-prepopulate-passes',
  '-Clto=off',
  '-Clinker-plugin-lto',
  '-Clink-arg=--version',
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
    const compiled = await (isDebug ? compile(variant, []) : compileByLevels(variant, folder))
    await run('wasm-bindgen', ['--target', 'bundler', '--out-dir', folder, compiled])

    const path = join(folder, 'marquetry_bg.wasm')
    if (!isDebug) {
      writeFileSync(
        path,
        trapOnPanic(readFileSync(path), readFileSync(join(folder, IR_FILE), 'utf8')),
      )
      const names = process.env.MARQUETRY_KEEP_NAMES ? '--debuginfo' : '--strip-debug'
      await run('wasm-opt', [...OPTIMISATIONS, names, path, '-o', path])
    }
    const script = readFileSync(join(folder, 'marquetry_bg.js'), 'utf8')
    return {
      ...shortenImports({ wasm: readFileSync(path), script }),
      types: readFileSync(join(folder, 'marquetry.d.ts'), 'utf8'),
    }
  })
}

/**
 * Runs the compiler twice: for the names of the functions, and then with a level for each.
 * @param {Variant} variant
 * @param {string} folder
 */
async function compileByLevels(variant, folder) {
  const [ir, attributes] = [join(folder, IR_FILE), join(folder, 'attributes.csv')]
  // These names include a generic function's types.
  const mangling = '-Csymbol-mangling-version=v0'
  await compile(variant, [mangling, `--emit=llvm-ir=${ir}`, ...NAMES_ONLY])
  writeFileSync(attributes, listAttributes(readFileSync(ir, 'utf8'), variant.favoursSize))
  // A relative path, since rustc splits this option at spaces.
  return compile(variant, [
    mangling,
    `-Cllvm-args=-forceattrs-csv-path=${relative(root, attributes)}`,
  ])
}

/**
 * @param {Variant} variant
 * @param {string[]} moreFlags For this crate.
 */
async function compile({ folder, features, rustflags, crateFlags }, moreFlags) {
  // Not the tests' folder, so that neither makes cargo start over for the other.
  const targetFolder = join(root, 'target/modules', folder)
  const flags = JSON.stringify(rustflags)
  const args = [
    ...['rustc', '--profile', PROFILE, '--lib', '--crate-type', 'cdylib'],
    ...['--target', WASM_TARGET, '--target-dir', targetFolder],
    ...['--config', `target.${WASM_TARGET}.rustflags=${flags}`],
    ...['--no-default-features', '--features', features.join(',')],
    ...['--', ...crateFlags, ...moreFlags],
  ]
  await run('cargo', args)
  return join(targetFolder, WASM_TARGET, PROFILE, 'marquetry.wasm')
}
