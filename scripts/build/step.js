import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { hasContent, hashFiles } from '../system/files.js'
import { log } from '../system/log.js'
import { workFolder } from '../system/paths.js'

/**
 * The folder with a step's outputs, made afresh only if its inputs have changed.
 * @param {string} name
 * @param {{ files: string[], settings?: unknown }} inputs
 * @param {(folder: string) => Promise<void>} make
 */
export async function runStep(name, inputs, make) {
  const folder = join(workFolder, name)
  const stamp = `${folder}.inputs`
  const key = JSON.stringify([inputs, hashFiles(inputs.files)])
  if (hasContent(stamp, key)) return folder

  log(`Building ${name}`)
  rmSync(stamp, { force: true })
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })
  await make(folder)
  writeFileSync(stamp, key)
  return folder
}
