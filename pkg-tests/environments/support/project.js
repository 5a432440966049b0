// Small projects that depend on the installed tarball.
import { execFile } from 'node:child_process'
import { cpSync, mkdtempSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { root } from '../../../scripts/system/paths.js'
import { writeFiles } from '../../support/files.js'
import { consumerFolder } from '../../support/package.js'

export const suiteFolder = join(root, 'pkg-tests/environments')
export const tarball = join(
  consumerFolder,
  readdirSync(consumerFolder).find((name) => name.endsWith('.tgz')),
)
export const { orders } = await writeFiles('basics')
/** With Snappy, gzip and Brotli, so that a read needs every module. */
export const { mixed } = await writeFiles('compressed')

/** Keeps the tools from reporting or looking for updates. */
export const QUIET = {
  DENO_NO_UPDATE_CHECK: '1',
  DO_NOT_TRACK: '1',
  NEXT_IGNORE_INCORRECT_LOCKFILE: '1',
  NEXT_TELEMETRY_DISABLED: '1',
  npm_config_update_notifier: 'false',
}

/** A new folder with the files of some folders in apps/, and its own copy of the packages. */
export function createProject(apps, parent = consumerFolder) {
  const folder = mkdtempSync(join(parent, 'project-'))
  const copy = (from, to) => cpSync(from, to, { recursive: true, verbatimSymlinks: true })
  copy(join(consumerFolder, 'node_modules'), join(folder, 'node_modules'))
  copy(join(consumerFolder, 'package.json'), join(folder, 'package.json'))
  for (const app of apps) copy(join(suiteFolder, 'apps', app), folder)
  return folder
}

/** Writes NAME.html for each NAME.js, and returns their paths. */
export function writePages(folder, names, { head = '', type = 'module' } = {}) {
  return names.map((name) => {
    const path = join(folder, `${name}.html`)
    const icon = '<link rel="icon" href="data:,">'
    writeFileSync(
      path,
      `<!doctype html>${icon}${head}<script type="${type}" src="/${name}.js"></script>`,
    )
    return path
  })
}

/** Runs a program to its end, and returns what it printed. */
export async function runIn(cwd, program, args, env) {
  const options = { cwd, env: { ...process.env, ...QUIET, ...env }, timeout: 480_000 }
  try {
    return (await promisify(execFile)(program, args, options)).stdout
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`)
  }
}

export function tool(name) {
  return join(suiteFolder, 'node_modules/.bin', name)
}
