// The workers, which all files share. They start when a job needs one, and end when idle.

import type { ParquetError } from '../base/error.js'
import { builtin, hasBuiltins } from '../base/platform/builtins.js'
import { crashed, failedToStart } from './failure.js'
import { startNodeThread } from './node-thread.js'
import type { FromJob, FromWorker, JobOrder, SharedFile, Thread, ToWorker } from './protocol.js'
import { startWebThread } from './web-thread.js'

/** Long enough to serve a user's next click. Wasm memory goes back only when a worker ends. */
const IDLE_MILLISECONDS = 5000
/** Each has a parsed footer in the worker's memory. */
const KNOWN_FILES = 4
const MOST_DEFAULT_WORKERS = 4

export interface JobListener {
  receive(message: FromJob): void
  fail(error: ParquetError): void
}

/** A file as workers are told of it. `share` is called once for each worker that needs it. */
export interface FileHandle {
  share(): SharedFile
}

const members: Member[] = []
let nextId = 0

export function defaultWorkers(): number {
  const cores = hasBuiltins
    ? builtin('os').availableParallelism()
    : globalThis.navigator?.hardwareConcurrency
  return Math.min(MOST_DEFAULT_WORKERS, Math.ceil((cores || 1) * 0.75))
}

/** The least busy of the first `workers` workers, or a new one if all of those have a job. */
export function chooseWorker(workers: number, module: WebAssembly.Module): Member {
  const allowed = members.slice(0, workers)
  const idlest = allowed.reduce<Member | undefined>(
    (best, next) => (best && best.load <= next.load ? best : next),
    undefined,
  )
  return idlest && (idlest.load === 0 || allowed.length === workers) ? idlest : new Member(module)
}

export class Member {
  readonly #thread: Thread
  readonly #jobs = new Map<number, JobListener>()
  /** Oldest first. The handle is weak, so that an idle worker keeps no file's bytes alive. */
  readonly #files: { id: number; handle: WeakRef<FileHandle> }[] = []
  #idleTimer: ReturnType<typeof setTimeout> | undefined
  #holders = 0
  #isLoaded = false

  constructor(module: WebAssembly.Module) {
    let thread: Thread | undefined
    try {
      thread = (hasBuiltins ? startNodeThread : startWebThread)({
        receive: (message) => this.#receive(message),
        die: (cause) => this.#end(this.#isLoaded ? crashed(cause) : failedToStart(cause)),
      })
      thread.postMessage({ type: 'load', module }, [])
    } catch (cause) {
      thread?.terminate()
      throw failedToStart(cause)
    }
    this.#thread = thread
    members.push(this)
    // Its first job may fail to start.
    this.#endWhenIdle()
  }

  get load(): number {
    return this.#jobs.size
  }

  /** Returns the job's id. */
  start(file: FileHandle, order: JobOrder, listener: JobListener): number {
    const fileId = this.#introduce(file)
    const jobId = nextId++
    clearTimeout(this.#idleTimer)
    this.#jobs.set(jobId, listener)
    this.#thread.postMessage({ type: 'start', jobId, fileId, ...order }, [])
    return jobId
  }

  /** Does nothing once the job has ended. */
  send(message: Extract<ToWorker, { type: 'credit' | 'cancel' | 'range' }>): void {
    if (!this.#jobs.has(message.jobId)) return
    this.#thread.postMessage(message, message.type === 'range' ? [message.bytes.buffer] : [])
    if (message.type === 'cancel') this.#remove(message.jobId)
  }

  /** Keeps the process alive until `wait` settles. A read that nobody awaits does not. */
  holdDuring(wait: Promise<void>): Promise<void> {
    if (this.#holders++ === 0) this.#thread.hold(true)
    return wait.finally(() => {
      if (--this.#holders === 0) this.#thread.hold(false)
    })
  }

  #introduce(handle: FileHandle): number {
    const known = this.#files.find((file) => file.handle.deref() === handle)
    if (known) return known.id
    const file = handle.share()
    const id = nextId++
    this.#thread.postMessage({ type: 'open', fileId: id, file }, [
      file.footer.buffer as ArrayBuffer,
    ])
    this.#files.push({ id, handle: new WeakRef(handle) })
    for (const { id: fileId } of this.#files.splice(0, this.#files.length - KNOWN_FILES)) {
      this.#thread.postMessage({ type: 'forget', fileId }, [])
    }
    return id
  }

  #receive(message: FromWorker): void {
    if (message.type === 'loaded') {
      this.#isLoaded = true
      return
    }
    const listener = this.#jobs.get(message.jobId)
    if (listener && message.type === 'end') this.#remove(message.jobId)
    listener?.receive(message)
  }

  #remove(jobId: number): void {
    this.#jobs.delete(jobId)
    if (this.#jobs.size === 0) this.#endWhenIdle()
  }

  #endWhenIdle(): void {
    this.#idleTimer = setTimeout(() => this.#end(), IDLE_MILLISECONDS)
    // A browser's timer is a number.
    this.#idleTimer.unref?.()
  }

  #end(error?: ParquetError): void {
    const place = members.indexOf(this)
    if (place < 0) return
    members.splice(place, 1)
    clearTimeout(this.#idleTimer)
    this.#thread.terminate()
    const listeners = [...this.#jobs.values()]
    this.#jobs.clear()
    if (error) for (const listener of listeners) listener.fail(error)
  }
}
