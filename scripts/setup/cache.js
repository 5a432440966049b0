import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { withLock } from '../system/lock.js'
import { log } from '../system/log.js'
import { cacheFolder } from '../system/paths.js'

/**
 * The folder of a tool in the user's cache, installed first if need be.
 *
 * Conda and Python environments cannot be moved, so a tool is installed in place and marked when
 * whole. A folder without the mark is the rest of an interrupted install, and is made again.
 * @param {string} name With the version in it.
 * @param {(folder: string) => Promise<void>} install
 */
export async function installOnce(name, install) {
  const folder = join(cacheFolder, name)
  const mark = join(folder, '.installed')
  if (existsSync(mark)) return folder

  await withLock(folder, async () => {
    if (existsSync(mark)) return
    log(`Installing ${folder} (once)`)
    rmSync(folder, { recursive: true, force: true })
    await install(folder)
    writeFileSync(mark, '')
  })
  return folder
}
