import { randomBytes } from 'node:crypto'
import * as fs from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { isatty } from 'node:tty'
import { promisify } from 'node:util'
import { quote } from '../../base/describe.js'
import { type Chunk, DEFAULT_ROOM, type Destination, explainWriteError } from './destination.js'
import { cleanUpOnSignal } from './signals.js'

const writeAll = promisify(fs.writeFile)
const PERMISSION_BITS = 0o777

/** A file that appears under its name only when it is whole. A device or a pipe is written as it is. */
export class FileOutput implements Destination {
  readonly room: number | undefined
  readonly #name: string
  readonly #descriptor: number
  #move: { from: string; to: string } | undefined
  #releaseSignals: (() => void) | undefined

  constructor(path: string) {
    this.#name = quote(path)
    try {
      const existing = fs.statSync(path, { throwIfNoEntry: false })
      this.#descriptor =
        existing && !existing.isFile() ? fs.openSync(path, 'w') : this.#openBeside(path, existing)
    } catch (cause) {
      this.discard()
      throw explainWriteError(cause, this.#name)
    }
    this.room = isatty(this.#descriptor) ? DEFAULT_ROOM : undefined
  }

  async write(chunk: Chunk): Promise<void> {
    try {
      await writeAll(this.#descriptor, chunk)
    } catch (cause) {
      throw explainWriteError(cause, this.#name)
    }
  }

  async commit(): Promise<void> {
    try {
      fs.closeSync(this.#descriptor)
      if (this.#move) fs.renameSync(this.#move.from, this.#move.to)
      this.#move = undefined
    } catch (cause) {
      throw explainWriteError(cause, this.#name)
    }
  }

  discard(): void {
    if (this.#move) fs.rmSync(this.#move.from, { force: true })
    this.#move = undefined
    this.#releaseSignals?.()
  }

  /** In the same folder, because a rename cannot cross file systems. */
  #openBeside(path: string, existing: fs.Stats | undefined): number {
    // A rename would replace even a read-only file.
    if (existing) fs.accessSync(path, fs.constants.W_OK)
    const to = followLinks(path)
    const from = join(dirname(to), `.marquetry-${randomBytes(6).toString('hex')}.tmp`)
    const mode = existing && existing.mode & PERMISSION_BITS
    this.#releaseSignals = cleanUpOnSignal(() => this.discard())
    const descriptor = fs.openSync(from, 'wx', mode)
    this.#move = { from, to }
    // The umask has narrowed the mode.
    if (mode !== undefined) fs.fchmodSync(descriptor, mode)
    return descriptor
  }
}

/** Unlike `realpath`, it follows a link to a file that is not there yet. `stat` has ruled out a loop. */
function followLinks(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path
  return followLinks(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)))
}
