import { readFileSync, rmSync } from 'node:fs'
import { join, relative } from 'node:path'
import { setUpRust } from '../setup/rust.js'
import { setUpWasmBindgen, setUpWasmOpt } from '../setup/wasm-tools.js'
import { listFiles, replaceFile } from '../system/files.js'
import { withLock } from '../system/lock.js'
import { root, workFolder } from '../system/paths.js'
import { runDevTool } from '../system/run.js'
import { generateGlue } from './glue.js'
import { buildModule } from './module.js'
import { runStep } from './step.js'
import { variants } from './variants.js'

/** @typedef {Map<string, string | Buffer>} Outputs Contents by path in dist/. */

const sources = join(root, 'src/js')
const dist = join(root, 'dist')

/** Sets up the toolchain and brings dist/ up to date. A failed build leaves dist/ as it was. */
export async function buildPackage() {
  await setUpRust()
  await setUpWasmBindgen()
  await setUpWasmOpt()
  await withLock(join(workFolder, 'build'), async () => {
    const modules = await buildModules()
    publish(new Map([...modules, ...(await compileTypeScript())]))
  })
}

async function buildModules() {
  /** @type {Outputs} */
  const outputs = new Map()
  for (const variant of variants) {
    const built = await buildModule(variant)
    outputs.set(variant.wasm, built.wasm)
    const { script, types } = generateGlue(built)
    for (const [extension, text] of Object.entries({ js: script, 'd.ts': types })) {
      const path = join('generated', `${variant.glue}.${extension}`)
      replaceFile(join(sources, path), text)
      outputs.set(path, text)
    }
  }
  return outputs
}

/** @returns {Promise<Outputs>} */
async function compileTypeScript() {
  const settings = ['package.json', 'package-lock.json', 'tsconfig.json', 'tsconfig.base.json']
  const files = [
    ...settings.map((name) => join(root, name)),
    ...listFiles(sources).map((name) => join(sources, name)),
  ]
  const folder = await runStep('typescript', { files }, async (out) => {
    // tsc maps the package's `imports` back to their sources through outDir, which must
    // therefore be dist/ beside a package.json: it compiles a copy of the project.
    for (const file of files) replaceFile(join(out, relative(root, file)), readFileSync(file))
    await runDevTool('tsc', [], { cwd: out, isProgress: true })
  })
  const compiled = join(folder, 'dist')
  return new Map(listFiles(compiled).map((name) => [name, readFileSync(join(compiled, name))]))
}

/** @param {Outputs} outputs */
function publish(outputs) {
  for (const [name, content] of outputs) replaceFile(join(dist, name), content)
  for (const name of listFiles(dist)) if (!outputs.has(name)) rmSync(join(dist, name))
}
