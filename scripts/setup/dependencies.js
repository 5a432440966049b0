import { join } from 'node:path'
import { hasContent, hashFiles, replaceFile } from '../system/files.js'
import { log } from '../system/log.js'
import { root } from '../system/paths.js'
import { run } from '../system/run.js'

/**
 * Installs a folder's npm dependencies, unless they match its lock file already.
 * @param {string} folder
 */
export async function installDependencies(folder) {
  const stamp = join(folder, 'node_modules/.installed')
  const digest = hashFiles([join(folder, 'package-lock.json')])
  if (hasContent(stamp, digest)) return

  log(`Installing npm dependencies in ${folder}`)
  const args = ['install', '--no-save', '--include=dev', '--no-audit', '--no-fund']
  // The root's own lifecycle scripts would come back here.
  if (folder === root) args.push('--ignore-scripts')
  await run('npm', args, { cwd: folder, isProgress: true })
  replaceFile(stamp, digest)
}
