import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { WASM_TARGET } from '../setup/rust.js'
import { log } from '../system/log.js'
import { root, workFolder } from '../system/paths.js'
import { probe, run } from '../system/run.js'
import { shortenImports } from './imports.js'
import { listAttributes } from './levels.js'
import { cacheModule } from './module-cache.js'
import { findFunctions, removeNames } from './names.js'
import { trapOnPanic } from './panics.js'
import { findSide } from './sides.js'
import { splitModule } from './split.js'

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
 * Builds a variant's optimised module and its parts, with wasm-bindgen's script and types for it.
 * @param {Variant} variant
 */
export function buildModule(variant) {
  return cacheModule(variant, async () => {
    log(`Building the ${variant.name} module`)
    const folder = join(workFolder, `module-${variant.name}`)
    mkdirSync(folder, { recursive: true })
    const compiled = await (isDebug ? compile(variant, []) : compileByLevels(variant, folder))
    await run('wasm-bindgen', ['--target', 'bundler', '--out-dir', folder, compiled])

    /** @param {string} name */
    const read = (name) => readFileSync(join(folder, name))
    const linked = read('marquetry_bg.wasm')
    const { wasm, script } = shortenImports({
      wasm: isDebug ? linked : trapOnPanic(linked, String(read(IR_FILE))),
      script: String(read('marquetry_bg.js')),
    })
    const path = join(folder, 'whole.wasm')
    writeFileSync(path, wasm)
    // Similar functions compress better side by side.
    if (!isDebug) await run('wasm-opt', ['--reorder-functions-by-name', '-g', path, '-o', path])
    const [whole, parts] = await Promise.all([
      isDebug ? wasm : optimise(path, []),
      variant.sides ? buildParts(path, variant.sides) : {},
    ])
    return { wasm: whole, parts, script, types: String(read('marquetry.d.ts')) }
  })
}

/**
 * Splits a module into the part named `core`, and its side modules.
 * @param {string} path
 * @param {string[]} sides
 */
async function buildParts(path, sides) {
  const wasm = readFileSync(path)
  const entryPoints = sides.map((side) => [
    side,
    findFunctions(wasm, (it) => findSide(it) === side),
  ])
  const [bare, text] = [`${path}.bare`, `${path}.wat`]
  writeFileSync(bare, removeNames(wasm))
  await run('wasm-dis', [bare, '-o', text])
  const digest = createHash('sha256').update(wasm).digest('hex').slice(0, 8)
  const split = splitModule(readFileSync(text, 'utf8'), Object.fromEntries(entryPoints), digest)
  // Text does not say which features it may use.
  const features = probe('wasm-opt', [bare, '--print-features'])?.split('\n') ?? []
  const parts = Object.entries({ core: split.core, ...split.sides }).map(async ([name, source]) => {
    const part = `${path}.${name}.wat`
    writeFileSync(part, source)
    return [name, await optimise(part, features)]
  })
  return Object.fromEntries(await Promise.all(parts))
}

/**
 * @param {string} path
 * @param {string[]} features
 */
async function optimise(path, features) {
  const names = process.env.MARQUETRY_KEEP_NAMES ? '--debuginfo' : '--strip-debug'
  const passes = isDebug ? [] : OPTIMISATIONS
  await run('wasm-opt', [...features, ...passes, names, path, '-o', `${path}.out`])
  return readFileSync(`${path}.out`)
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
