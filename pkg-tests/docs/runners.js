// Each runs an example of one kind, fails if it does, and gives what it printed.
import { execFile } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { promisify } from 'node:util'
import { build, transform } from 'esbuild'

const TIMEOUT_MILLISECONDS = 120_000

/** Globals for an example without imports, which may therefore declare the same names. */
const PRELUDE = `Object.assign(globalThis, await import('marquetry'), await import('marquetry/rows'), {
  tableFromIPC: (await import('apache-arrow')).tableFromIPC,
  url: 'https://example.com/trips.parquet',
});`

/** Vite's way to ask for the address of a file. */
const urlImports = {
  name: 'url-imports',
  setup(bundler) {
    bundler.onResolve({ filter: /\?url$/ }, ({ path, kind, resolveDir }) =>
      bundler.resolve(path.slice(0, -'?url'.length), { kind, resolveDir }).then((found) => ({
        ...found,
        suffix: '?url',
      })),
    )
    bundler.onLoad({ filter: /./ }, async ({ path, suffix }) => {
      if (suffix !== '?url') return undefined
      const served = path.slice(path.lastIndexOf('/node_modules/'))
      return { contents: `export default ${JSON.stringify(served)}` }
    })
  },
}

export const hasImports = (code) => /^\s*import\b|\brequire\(/m.test(code)

async function toModule({ language, setup, code }, project) {
  const prelude = hasImports(code) ? '' : PRELUDE
  const source = project.localize(`${prelude}\n${setup};\n${code}`)
  return /^(ts|typescript)$/.test(language)
    ? (await transform(source, { loader: 'ts' })).code
    : source
}

async function execute(program, args, cwd) {
  // npx must find the installed command, and never turn to a registry.
  const env = { ...process.env, npm_config_offline: 'true', npm_config_yes: 'false' }
  const options = { cwd, env, maxBuffer: 2 ** 28, timeout: TIMEOUT_MILLISECONDS }
  return (await promisify(execFile)(program, args, options)).stdout
}

export async function runInNode(example, project) {
  const folder = project.makeFolder()
  const name = example.language === 'cjs' ? 'example.cjs' : 'example.mjs'
  writeFileSync(join(folder, name), await toModule(example, project))
  return execute(process.execPath, [name], folder)
}

export function runInShell({ setup, code }, project) {
  const script = project.localize(`${setup}\n${code}`)
  return execute('bash', ['-euo', 'pipefail', '-c', script], project.makeFolder())
}

/** The page has a file input, which is given trips.parquet once the script has run. `inspect` then gets it. */
export async function runInBrowser(example, project, browser, inspect = () => {}) {
  const folder = project.makeFolder()
  await build({
    stdin: { contents: await toModule(example, project), resolveDir: folder },
    outdir: folder,
    bundle: true,
    splitting: true,
    format: 'esm',
    plugins: [urlImports],
  })
  writeFileSync(join(folder, 'index.html'), '<!doctype html><input type="file">')

  const page = await browser.open()
  try {
    const isForeign = ({ protocol, origin }) => /^http/.test(protocol) && origin !== project.origin
    await page.route(isForeign, (route) => route.abort())
    const lines = []
    const finished = new Promise((resolve, reject) => {
      const check = () => example.prints.every((line) => lines.includes(line)) && resolve()
      const giveUp = () => reject(new Error(`The page printed only:\n${lines.join('\n')}`))
      page.on('console', (message) => lines.push(message.text()) && check())
      page.on('pageerror', reject)
      setTimeout(giveUp, TIMEOUT_MILLISECONDS).unref()
      check()
    })
    const use = async () => {
      await page.goto(`${project.origin}/${basename(folder)}/index.html`)
      await page.evaluate('import("./stdin.js").then(() => {})')
      await page.setInputFiles('input', join(folder, 'trips.parquet'))
    }
    await Promise.all([use(), finished])
    const failed = new Promise((_, reject) => page.on('pageerror', reject))
    await Promise.race([inspect(page), failed])
    return lines.join('\n')
  } finally {
    await page.close()
  }
}
