// What a user does in an empty folder.
import assert from 'node:assert/strict'
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { root } from '../../scripts/system/paths.js'
import { findProgram } from '../../scripts/system/run.js'
import { orders, runIn, suiteFolder, tarball } from './support/project.js'
import { assertScriptReads } from './support/scripts.js'

function createFolder(context) {
  const folder = mkdtempSync(join(tmpdir(), 'marquetry-install-'))
  context.after(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

async function assertInstalls(context, specifier, env) {
  const folder = createFolder(context)
  const flags = ['--prefix', folder, '--prefer-offline', '--no-audit', '--no-fund']
  await runIn(folder, 'npm', ['install', ...flags, specifier], env)
  const table = await runIn(folder, 'npx', ['--no', 'marquetry', 'head', orders], env)
  assert.match(table, /\bcity\b.*città 00.*città 01/s)
  cpSync(join(suiteFolder, 'apps/servers/import.js'), join(folder, 'import.mjs'))
  await assertScriptReads(folder, process.execPath, ['import.mjs'])
}

test('the tarball gives the library and the command, with no Rust on PATH', async (context) => {
  const PATH = join(createFolder(context), 'bin')
  mkdirSync(PATH)
  for (const name of ['node', 'npm', 'npx', 'sh']) symlinkSync(findProgram(name), join(PATH, name))
  await assertInstalls(context, tarball, { PATH })
})

test('a git URL gives the library and the command', async (context) => {
  // A repository of the working tree, so that the test sees what is not committed yet.
  const repository = createFolder(context)
  const listed = await runIn(root, 'git', ['ls-files', '-z', '-co', '--exclude-standard'])
  for (const name of listed.split('\0').filter((name) => name && existsSync(join(root, name)))) {
    cpSync(join(root, name), join(repository, name))
  }
  const git = (...args) => runIn(repository, 'git', args)
  await git('init', '--quiet')
  await git('add', '.')
  await git('-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Test')
  await assertInstalls(context, `git+${pathToFileURL(repository)}`)
})
