// esbuild makes the scripts, since every module costs time at start-up. tsc makes the types.
import { readdirSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { listFiles } from '../system/files.js'
import { Failure } from '../system/log.js'
import { root, sourceFolder } from '../system/paths.js'
import { runDevTool } from '../system/run.js'
import { joinChunks } from './chunks.js'
import { copyAsCommonJs } from './commonjs.js'
import { entries } from './entries.js'
import { runStep } from './step.js'
import { variants } from './variants.js'

/** @typedef {Map<string, string | Buffer>} Outputs Contents by path in dist/. */

const SETTINGS = ['package.json', 'package-lock.json', 'tsconfig.json', 'tsconfig.base.json']
const PACKAGE_FOLDER = /.*node_modules\/(?:@[^/]+\/)?[^/]+/
const RELATIVE_IMPORT = /(?:from |import\(?\s*)['"](\.[^'"]*)\.js['"]/g

/** @returns {Promise<Outputs>} */
export async function compileTypeScript() {
  const modules = new Map([...(await declareTypes()), ...(await bundleScripts())])
  return new Map([...modules, ...(await copyAsCommonJs(modules))])
}

/** @param {Record<string, string>} [generated] Texts in place of src/js/engine/generated/NAME.js, by name. */
export async function bundleScripts(generated = {}) {
  const sources = entries.map(({ name }) => `entries/${name}.ts`)
  const embedded = variants.flatMap(({ embedded }) =>
    embedded ? `engine/generated/${embedded}.js` : [],
  )
  return new Map([
    // One build for all entries, so that they share each class and engine through chunks.
    ...(await joinChunks(await bundle([...sources, ...embedded], generated))),
    // On its own, so that it still runs when a bundler or a user merely copies it.
    ...(await bundle(['entries/worker-thread.ts'], generated)),
  ])
}

/**
 * @param {string[]} names
 * @param {Record<string, string>} generated
 */
async function bundle(names, generated) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: names.map((name) => join(sourceFolder, name)),
    // All in one folder, where `new URL('./NAME', import.meta.url)` holds from any chunk.
    outdir: 'dist',
    entryNames: '[name]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'neutral',
    mainFields: ['main'],
    target: 'es2022',
    // Libraries are bundled, so that the package has no dependencies.
    external: ['node:*'],
    metafile: true,
    write: false,
    plugins: [replaceGenerated(generated)],
  }).catch(() => {
    throw new Failure('esbuild failed.')
  })
  return new Map(
    outputFiles.map(({ path, text }) => {
      const name = basename(path)
      const inputs = Object.keys(metafile.outputs[`dist/${name}`]?.inputs ?? {})
      return [name, text + listLicences(inputs)]
    }),
  )
}

/**
 * A comment with the licence of each library among a script's inputs.
 * @param {string[]} inputs
 */
function listLicences(inputs) {
  const folders = new Set(inputs.flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []))
  const read = (/** @type {string} */ folder) => {
    const name = readdirSync(join(root, folder)).find((name) => /^license$/i.test(name))
    return readFileSync(join(root, folder, name ?? 'license'), 'utf8')
  }
  return [...folders].map((folder) => `\n/*! ${basename(folder)}\n\n${read(folder)}*/\n`).join('')
}

/**
 * @param {Record<string, string>} texts
 * @returns {import('esbuild').Plugin}
 */
function replaceGenerated(texts) {
  return {
    name: 'replace-generated',
    setup({ onLoad }) {
      onLoad({ filter: /generated.[\w-]+\.js$/ }, ({ path }) => {
        const contents = texts[basename(path, '.js')]
        return contents === undefined ? undefined : { contents }
      })
    },
  }
}

/** The declarations that users can reach. Checking the types is left to `npm run lint`. */
async function declareTypes() {
  const files = [
    fileURLToPath(import.meta.url),
    ...SETTINGS.map((name) => join(root, name)),
    ...listFiles(sourceFolder).map((name) => join(sourceFolder, name)),
  ]
  const folder = await runStep('types', { files }, (out) =>
    runDevTool('tsc', ['--noCheck', '--outDir', out], { isProgress: true }),
  )
  /** @type {Outputs} */
  const outputs = new Map()
  const reached = new Set(
    entries.filter(({ hasTypes }) => hasTypes).map(({ name }) => `entries/${name}`),
  )
  for (const name of reached) {
    const text = readFileSync(join(folder, `${name}.d.ts`), 'utf8')
    outputs.set(`${name}.d.ts`, text)
    for (const [, path = ''] of text.matchAll(RELATIVE_IMPORT))
      reached.add(join(dirname(name), path))
  }
  return outputs
}
