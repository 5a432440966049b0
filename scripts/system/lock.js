import { mkdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import lockfile from 'proper-lockfile'
import { log } from './log.js'

/** A lock that its holder has not renewed for this long was left by a killed process. */
const STALE_MS = 30_000
const RETRY_MS = 200

/**
 * Runs `work` while no other process holds the lock on `path`.
 * @param {string} path
 * @param {() => Promise<void>} work
 */
export async function withLock(path, work) {
  const release = await acquire(path)
  try {
    await work()
  } finally {
    await release()
  }
}

/** @param {string} path */
async function acquire(path) {
  mkdirSync(dirname(path), { recursive: true })
  for (let attempt = 0; ; attempt++) {
    try {
      return await lockfile.lock(path, { realpath: false, stale: STALE_MS })
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'ELOCKED') throw error
      if (attempt === 0) log(`Waiting for another process to finish with ${path}`)
      await sleep(RETRY_MS)
    }
  }
}
