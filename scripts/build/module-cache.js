// Finished modules in the user's cache, by a digest of all that goes into them. A second clone,
// or an install from a git URL, then compiles no Rust that this machine has compiled before.
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import { hashFiles, listFiles, replaceFile } from '../system/files.js'
import { cacheFolder, root } from '../system/paths.js'
import { probe } from '../system/run.js'

/** @typedef {Buffer<ArrayBuffer>} Wasm */
/** @typedef {{ wasm: Wasm, parts: Record<string, Wasm>, script: string, types: string }} BuiltModule */

const folder = join(cacheFolder, 'modules')
const KEPT_MODULES = 16
const RECIPE = [
  '.cargo/config.toml',
  'Cargo.lock',
  'Cargo.toml',
  'scripts/build/imports.js',
  'scripts/build/levels.js',
  'scripts/build/module.js',
  'scripts/build/names.js',
  'scripts/build/panics.js',
  'scripts/build/sections.js',
  'scripts/build/sides.js',
  'scripts/build/split.js',
]
const COMPILER_VARIABLE =
  /^(CARGO_PROFILE_RELEASE_|CARGO_TARGET_WASM32|MARQUETRY_(KEEP_NAMES|DEBUG))/

/**
 * @param {unknown} settings All that tells this module from others of the same sources.
 * @param {() => Promise<BuiltModule>} make
 * @returns {Promise<BuiltModule>}
 */
export async function cacheModule(settings, make) {
  const key = digestInputs(settings)
  const path = join(folder, key)
  if (existsSync(path)) return deserialize(readFileSync(path))
  const built = await make()
  // A source that was saved during the build may or may not be in the module.
  if (digestInputs(settings) === key) {
    replaceFile(path, serialize(built))
    removeOldest()
  }
  return built
}

/** @param {unknown} settings */
function digestInputs(settings) {
  const sources = listFiles(join(root, 'src')).filter((name) => !name.startsWith('js/'))
  const files = [...RECIPE, ...sources.map((name) => `src/${name}`)]
  const inputs = [
    settings,
    // An older Node cannot deserialize what a newer one has serialized.
    process.versions.v8,
    files,
    hashFiles(files.map((name) => join(root, name))),
    probe('rustc', ['--version']),
    probe('wasm-opt', ['--version']),
    Object.entries(process.env).filter(([name]) => COMPILER_VARIABLE.test(name)),
  ]
  return createHash('sha256').update(JSON.stringify(inputs)).digest('hex').slice(0, 32)
}

function removeOldest() {
  const paths = readdirSync(folder).map((name) => join(folder, name))
  /** @param {string} path */
  const writtenAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0
  paths.sort((first, second) => writtenAt(second) - writtenAt(first))
  for (const path of paths.slice(KEPT_MODULES)) rmSync(path, { force: true })
}
