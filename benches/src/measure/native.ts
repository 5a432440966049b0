import { createHash } from 'node:crypto'
import { existsSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { hashFiles, listFiles, replaceFile } from '../../../scripts/system/files.js'
import { root } from '../../../scripts/system/paths.js'
import { type Digest, digestParts } from '../check/digest.js'
import { benchFolder, keptFolder } from '../setup/folders.js'
import type { NativeTask, Workload } from '../task.js'
import { Child } from './child.js'

const script = join(benchFolder, 'native.py')
const checkFolder = join(benchFolder, 'src/check')

/** Of all that a kept answer depends on, besides its file. */
const VERSION = hashFiles([
  script,
  join(root, 'scripts/requirements.txt'),
  ...listFiles(checkFolder).map((name) => join(checkFolder, name)),
])

/** native.py: the native readers, which are also the oracles. */
export class Native {
  readonly #child: Child
  readonly #stage: string

  constructor(python: string, stage: string) {
    this.#child = new Child(python, [script, process.execPath], stage)
    this.#stage = stage
  }

  versions(): Promise<Record<string, string>> {
    return this.#child.ask({ action: 'versions' })
  }

  describe(name: string): Promise<Workload> {
    return this.#keep('describe', name, async () => {
      const request = { action: 'describe', path: `${name}.parquet` }
      return { name, ...(await this.#child.ask<Omit<Workload, 'name'>>(request)) }
    })
  }

  reference(oracle: NativeTask, workload: string): Promise<Digest> {
    return this.#keep(oracle, workload, () => this.digest(oracle, workload))
  }

  time(task: NativeTask, workload: string): Promise<number> {
    return this.#child.ask({ action: 'time', task, path: `${workload}.parquet` })
  }

  async digest(task: NativeTask, workload: string): Promise<Digest> {
    const output = join(this.#stage, 'native.arrows')
    await this.#child.ask({ action: 'save', task, path: `${workload}.parquet`, output })
    const bytes = readFileSync(output)
    rmSync(output)
    return digestParts([{ stream: new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length) }])
  }

  close(): Promise<void> {
    return this.#child.close()
  }

  /** Keeps an answer about a workload on disk, for later runs. */
  async #keep<Value>(
    question: string,
    workload: string,
    ask: () => Promise<Value>,
  ): Promise<Value> {
    const file = realpathSync(join(this.#stage, `${workload}.parquet`))
    const key = JSON.stringify([VERSION, question, file, statSync(file).mtimeMs])
    const path = join(keptFolder, 'references', createHash('sha256').update(key).digest('hex'))
    if (!existsSync(path)) replaceFile(path, JSON.stringify(await ask()))
    return JSON.parse(readFileSync(path, 'utf8'))
  }
}
