import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { setUpRust } from '../setup/rust.js'
import { setUpWasmBindgen, setUpWasmOpt } from '../setup/wasm-tools.js'
import { listFiles, replaceFile } from '../system/files.js'
import { withLock } from '../system/lock.js'
import { root, sourceFolder, workFolder } from '../system/paths.js'
import { generateEmbedded } from './embedded.js'
import { generateGlue } from './glue.js'
import { buildModule } from './module.js'
import { compileTypeScript } from './typescript.js'
import { variants } from './variants.js'

/** @import { Outputs } from './typescript.js' */
/** @import { Variant } from './variants.js' */

const dist = join(root, 'dist')

/** Sets up the toolchain and brings dist/ up to date. A failed build leaves dist/ as it was. */
export async function buildPackage() {
  await setUpRust()
  await setUpWasmBindgen()
  await setUpWasmOpt()
  await withLock(join(workFolder, 'build'), async () => {
    // Side by side, because most of a module's build runs on one core.
    const modules = await Promise.all(variants.map(buildVariant))
    publish(new Map([...modules, ...(await compileTypeScript())]))
  })
}

/**
 * Writes a variant's generated sources, and returns its module.
 * @param {Variant} variant
 * @returns {Promise<[string, string | Buffer]>}
 */
async function buildVariant(variant) {
  const built = await buildModule(variant)
  writeGenerated(variant.glue, generateGlue(built))
  writeGenerated(variant.embedded, generateEmbedded(built.wasm))
  return [variant.wasm, built.wasm]
}

/**
 * @param {string} name
 * @param {{ script: string, types: string }} texts
 */
function writeGenerated(name, { script, types }) {
  replaceFile(join(sourceFolder, `engine/generated/${name}.js`), script)
  replaceFile(join(sourceFolder, `engine/generated/${name}.d.ts`), types)
}

/** @param {Outputs} outputs */
function publish(outputs) {
  for (const [name, content] of outputs) {
    const isCommand = typeof content === 'string' && content.startsWith('#!')
    replaceFile(join(dist, name), content, isCommand ? 0o777 : undefined)
  }
  for (const name of listFiles(dist)) if (!outputs.has(name)) rmSync(join(dist, name))
}
