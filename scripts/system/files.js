import { createHash } from 'node:crypto'
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'

/**
 * The files below a folder, relative to it and sorted.
 * @param {string} folder
 */
export function listFiles(folder) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort()
}

/**
 * A short digest of the contents of files.
 * @param {string[]} paths
 */
export function hashFiles(paths) {
  const hash = createHash('sha256')
  for (const path of paths) hash.update(readFileSync(path)).update('\0')
  return hash.digest('hex').slice(0, 16)
}

/**
 * @param {string} path
 * @param {string | Buffer} content
 */
export function hasContent(path, content) {
  return existsSync(path) && readFileSync(path).equals(Buffer.from(content))
}

/**
 * Writes a file so that a reader sees the old content or the new, never a part.
 * @param {string} path
 * @param {string | Buffer} content
 * @param {number} [mode]
 */
export function replaceFile(path, content, mode) {
  if (hasContent(path, content)) return
  mkdirSync(dirname(path), { recursive: true })
  const draft = `${path}.${process.pid}.tmp`
  writeFileSync(draft, content, { mode })
  renameSync(draft, path)
}
