// The workers, which all files share. They start when a job needs one, and end when idle.

import { describeCause } from '../base/describe.js'
import { ParquetError } from '../base/error.js'
import { builtin, hasBuiltins } from '../base/platform/builtins.js'
import type { ModuleName, Modules } from '../engine/modules.js'
import {
  crashError,
  type FromJob,
  type FromWorker,
  type JobSpec,
  packError,
  type SharedFile,
  type ToJob,
} from './protocol.js'
import { isWorthKeeping, SpareBuffers } from './spare.js'
import { startThread, type Thread } from './thread.js'

/** Long enough to serve a user's next click. Wasm memory goes back only when a worker ends. */
const IDLE_MILLISECONDS = 5000
const MOST_DEFAULT_WORKERS = 4

interface JobListener {
  receive(message: FromJob): void
  fail(error: ParquetError): void
}

/** An open file. A worker parses its footer once, and keeps it until it is closed or collected. */
export interface PooledFile {
  id: number
  /** The most workers that its reads use. */
  workers: number
  module(): WebAssembly.Module
  modules: Modules
  /** Copies what a worker needs to know of it. */
  share(): SharedFile
  /** Those that the workers know. */
  keys?: SharedFile['keys']
}

const pool: PoolWorker[] = []
const collectedFiles = new FinalizationRegistry(forgetFile)
let nextId = 0
/** How many reads are being awaited. */
let waitCount = 0

export function defaultWorkers(): number {
  const cores = hasBuiltins
    ? builtin('os').availableParallelism()
    : globalThis.navigator?.hardwareConcurrency
  return Math.min(MOST_DEFAULT_WORKERS, Math.ceil((cores || 1) * 0.75))
}

export function registerFile(description: Omit<PooledFile, 'id'>): PooledFile {
  const file = { ...description, id: nextId++ }
  collectedFiles.register(file, file.id)
  return file
}

export function forgetFile(fileId: number): void {
  for (const worker of pool) worker.forget(fileId)
}

/** Only until `wait` settles, so that a read which nobody awaits lets the process exit. */
export async function keepProcessAlive(wait: Promise<void>): Promise<void> {
  if (waitCount++ === 0) for (const worker of pool) worker.updateRef()
  await wait
  if (--waitCount === 0) for (const worker of pool) worker.updateRef()
}

/** The least busy of the workers that the file may use, or a new one if all are busy and it may. */
export function chooseWorker(file: PooledFile): PoolWorker {
  const allowed = pool.slice(0, file.workers)
  const [best] = allowed.sort((a, b) => a.jobCount - b.jobCount)
  return best && (best.jobCount === 0 || allowed.length === file.workers)
    ? best
    : new PoolWorker(file.module(), file.modules)
}

class PoolWorker {
  /** For the ranges of files that it is sent. */
  readonly spare = new SpareBuffers()
  readonly #thread: Thread
  readonly #modules: Modules
  /** A cancelled job has no listener, but keeps the worker busy until it reports its end. */
  readonly #jobs = new Map<number, JobListener | undefined>()
  readonly #fileIds = new Set<number>()
  #idleTimer: ReturnType<typeof setTimeout> | undefined
  #isLoaded = false

  constructor(module: WebAssembly.Module, modules: Modules) {
    this.#modules = modules
    let thread: Thread | undefined
    try {
      thread = startThread(
        (message) => this.#receive(message),
        (cause) => this.#end(this.#isLoaded ? crashError(cause) : startError(cause)),
      )
      thread.postMessage({ type: 'load', module }, [])
    } catch (cause) {
      thread?.terminate()
      throw startError(cause)
    }
    this.#thread = thread
    pool.push(this)
    this.updateRef()
    // Its first job may fail to start.
    this.#endWhenIdle()
  }

  get jobCount(): number {
    return this.#jobs.size
  }

  /** Returns the job's id. */
  start(file: PooledFile, spec: JobSpec, listener: JobListener): number {
    const fileId = file.id
    if (!this.#fileIds.has(fileId)) {
      const shared = file.share()
      this.#thread.postMessage({ type: 'open', fileId, file: shared }, [
        shared.footer.buffer as ArrayBuffer,
      ])
      this.#fileIds.add(fileId)
    }
    const jobId = nextId++
    this.#thread.postMessage({ type: 'start', jobId, fileId, ...spec }, [])
    clearTimeout(this.#idleTimer)
    this.#jobs.set(jobId, listener)
    return jobId
  }

  /** Does nothing once the job has ended or been cancelled. */
  send(message: ToJob): void {
    if (!this.#jobs.get(message.jobId)) return
    const transfer = message.type === 'range' && message.bytes ? [message.bytes.buffer] : []
    this.#thread.postMessage(message, transfer)
    if (message.type === 'cancel') this.#jobs.set(message.jobId, undefined)
  }

  forget(fileId: number): void {
    if (this.#fileIds.delete(fileId)) this.#thread.postMessage({ type: 'forget', fileId }, [])
  }

  /** Hands back the buffer of a batch, even after its job has ended. */
  recycle(buffer: ArrayBuffer): void {
    if (isWorthKeeping(buffer) && pool.includes(this))
      this.#thread.postMessage({ type: 'spare', buffer }, [buffer])
  }

  updateRef(): void {
    if (waitCount > 0) this.#thread.ref?.()
    else this.#thread.unref?.()
  }

  #receive(message: FromWorker): void {
    if (message.type === 'loaded') {
      this.#isLoaded = true
      return
    }
    if (message.type === 'needModule') {
      this.#sendModule(message.name)
      return
    }
    const listener = this.#jobs.get(message.jobId)
    if (message.type === 'end' && this.#jobs.delete(message.jobId)) this.#endWhenIdle()
    if (message.type === 'end') for (const buffer of message.spare) this.spare.add(buffer)
    listener?.receive(message)
  }

  async #sendModule(name: ModuleName): Promise<void> {
    const loaded = await this.#modules.load(name).then(
      (module) => ({ module }),
      (error: unknown) => ({ error: packError(error) }),
    )
    this.#thread.postMessage({ type: 'module', name, ...loaded }, [])
  }

  #endWhenIdle(): void {
    if (this.#jobs.size > 0) return
    this.#idleTimer = setTimeout(() => this.#end(), IDLE_MILLISECONDS)
    // A browser's timer is a number.
    this.#idleTimer.unref?.()
  }

  #end(error?: ParquetError): void {
    const place = pool.indexOf(this)
    if (place < 0) return
    pool.splice(place, 1)
    clearTimeout(this.#idleTimer)
    this.#thread.terminate()
    const listeners = [...this.#jobs.values()]
    this.#jobs.clear()
    if (error) for (const listener of listeners) listener?.fail(error)
  }
}

function startError(cause: unknown): ParquetError {
  return new ParquetError(
    'INIT',
    `Could not start a worker (${describeCause(cause)}). Deploy the package's dist/worker-thread.js beside your bundle, on the page's origin, and allow it in worker-src of any Content Security Policy.`,
    { cause },
  )
}
