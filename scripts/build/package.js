import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { setUpRust } from '../setup/rust.js'
import { setUpWasmBindgen, setUpWasmOpt } from '../setup/wasm-tools.js'
import { listFiles, replaceFile } from '../system/files.js'
import { withLock } from '../system/lock.js'
import { Failure } from '../system/log.js'
import { root, sourceFolder, workFolder } from '../system/paths.js'
import { generateEmbedded } from './embedded.js'
import { generateGlue } from './glue.js'
import { buildModule } from './module.js'
import { compileTypeScript } from './typescript.js'
import { variants } from './variants.js'

/** @import { Outputs } from './typescript.js' */

const dist = join(root, 'dist')

/** Sets up the toolchain and brings dist/ up to date. A failed build leaves dist/ as it was. */
export async function buildPackage() {
  await setUpRust()
  await setUpWasmBindgen()
  await setUpWasmOpt()
  await withLock(join(workFolder, 'build'), async () => {
    // Side by side, because most of a module's build runs on one core.
    const folders = new Set(variants.map(({ folder }) => folder))
    const modules = await Promise.all([...folders].map(buildVariants))
    publish(new Map([...modules.flat(), ...(await compileTypeScript())]))
  })
}

/**
 * Writes the generated sources of the variants in one of cargo's folders, and returns their modules.
 * @param {string} folder
 */
async function buildVariants(folder) {
  /** @type {[string, string | Buffer][]} */
  const modules = []
  /** @type {Map<string, string>} */
  const glues = new Map()
  for (const variant of variants.filter((it) => it.folder === folder)) {
    const built = await buildModule(variant)
    if (variant.glue) {
      const glue = generateGlue(built)
      if ((glues.get(variant.glue) ?? glue.script) !== glue.script) {
        throw new Failure(`Expected the ${variant.name} module to fit the glue that it shares.`)
      }
      glues.set(variant.glue, glue.script)
      writeGenerated(variant.glue, glue)
    }
    if (variant.embedded) writeGenerated(variant.embedded, generateEmbedded(built.wasm))
    if (variant.wasm) modules.push([variant.wasm, built.wasm])
    for (const [part, wasm] of Object.entries(built.parts)) {
      modules.push([`${variant.prefix}-${part}.wasm`, wasm])
    }
  }
  return modules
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
