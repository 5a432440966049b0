import { readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { type Digest, digestParts } from '../check/digest.js'
import { benchFolder } from '../setup/folders.js'
import type { NativeTask, Workload } from '../task.js'
import { Child } from './child.js'

export interface Reference {
  workload: Workload
  digest: Digest
}

/** native.py: the native readers, of which pyarrow is also the oracle. */
export class Native {
  readonly #child: Child
  readonly #stage: string
  readonly #references = new Map<string, Reference>()

  constructor(python: string, stage: string) {
    this.#child = new Child(python, [join(benchFolder, 'native.py')], stage)
    this.#stage = stage
  }

  versions(): Promise<Record<string, string>> {
    return this.#child.ask({ action: 'versions' })
  }

  async reference(name: string): Promise<Reference> {
    const reference = this.#references.get(name) ?? (await this.#readReference(name))
    this.#references.set(name, reference)
    return reference
  }

  time(task: NativeTask, workload: string): Promise<number> {
    return this.#child.ask({ action: 'time', task, path: `${workload}.parquet` })
  }

  async digest(task: NativeTask, workload: string): Promise<Digest> {
    return digestParts([{ stream: await this.#read(task, workload) }])
  }

  close(): Promise<void> {
    return this.#child.close()
  }

  async #readReference(name: string): Promise<Reference> {
    const path = join(this.#stage, `${name}.parquet`)
    const facts = await this.#child.ask<Pick<Workload, 'rows' | 'codecs'>>({
      action: 'describe',
      path,
    })
    const stream = await this.#read('pyarrow-whole', name)
    return {
      workload: { name, ...facts, fileBytes: statSync(path).size, outputBytes: stream.length },
      digest: digestParts([{ stream }]),
    }
  }

  async #read(task: NativeTask, workload: string): Promise<Uint8Array> {
    const output = join(this.#stage, 'native.arrows')
    await this.#child.ask({ action: 'save', task, path: `${workload}.parquet`, output })
    const bytes = readFileSync(output)
    rmSync(output)
    return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length)
  }
}
