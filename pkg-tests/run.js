// Packs the package, installs the tarball outside the repository, and runs the tests against it.
// Arguments keep only the test files whose paths contain one of them.
import { execFileSync, spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { availableParallelism, tmpdir } from 'node:os'
import { join } from 'node:path'
import { setUpPython } from '../scripts/setup/python.js'
import { root } from '../scripts/system/paths.js'

const suite = join(root, 'pkg-tests')
/** Only there to end a hang. */
const FILE_TIMEOUT_MILLISECONDS = 600_000

function findTests(folder) {
  return readdirSync(join(suite, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name)
    if (entry.isDirectory())
      return /^(node_modules|target)$/.test(entry.name) ? [] : findTests(path)
    return path.endsWith('.test.js') ? [path] : []
  })
}

function install(project) {
  const npm = (cwd, ...args) =>
    execFileSync('npm', [...args, '--ignore-scripts', '--loglevel=error'], { cwd })
  npm(root, 'pack', '--pack-destination', project)
  const [tarball] = readdirSync(project)
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }\n')
  // A bare name resolves from the module that imports it, so that module has to lie here.
  writeFileSync(join(project, 'load.js'), 'export const load = (name) => import(name)\n')
  npm(project, 'install', '--prefer-offline', '--no-audit', '--no-fund', `./${tarball}`)
  copyWithCores(project)
}

/** Node loads whole modules. In this copy it gets a browser's core modules, which load the rest. */
function copyWithCores(project) {
  const copy = join(project, 'cores/node_modules/marquetry')
  cpSync(join(project, 'node_modules/marquetry'), copy, { recursive: true })
  cpSync(join(project, 'load.js'), join(project, 'cores/load.js'))
  for (const name of ['marquetry', 'marquetry-slim']) {
    cpSync(join(copy, `dist/${name}-core.wasm`), join(copy, `dist/${name}.wasm`))
  }
}

function fail(message) {
  console.error(message)
  process.exit(1)
}

const filters = process.argv.slice(2)
// These have dependencies of their own, and run only when they are named.
const withEnvironments = filters.some((filter) => filter.startsWith('environments'))
const all = findTests('.').filter((path) => withEnvironments || !path.startsWith('environments'))
const idle = filters.find((filter) => !all.some((path) => path.includes(filter)))
if (idle !== undefined) fail(`No test file has "${idle}" in its path.`)
if (!existsSync(join(root, 'dist'))) fail('There is no dist/. Run `npm run build` in the root.')
const chosen = all.filter((path) => filters.length === 0 || filters.some((f) => path.includes(f)))

await setUpPython()
const project = mkdtempSync(join(tmpdir(), 'marquetry-consumer-'))
try {
  install(project)
  const flags = [
    '--test',
    '--test-reporter=spec',
    `--test-concurrency=${availableParallelism()}`,
    `--test-timeout=${FILE_TIMEOUT_MILLISECONDS}`,
  ]
  const env = { ...process.env, MARQUETRY_CONSUMER: project }
  const options = { cwd: suite, env, stdio: 'inherit' }
  process.exitCode = spawnSync(process.execPath, [...flags, ...chosen], options).status ?? 1
} finally {
  rmSync(project, { recursive: true, force: true })
}
