// The inside of a worker. Each job is an ordinary scan whose source is the calling thread.

import { ParquetError } from '../base/error.js'
import type { Bytes } from '../base/types.js'
import { CodecModules } from '../engine/codecs.js'
import { createGlue } from '../engine/generated/glue.js'
import { type ModuleName, Modules } from '../engine/modules.js'
import { Runtime } from '../engine/runtime.js'
import { ModuleDecryptor } from '../file/decryption/modules.js'
import { Footer } from '../file/footer/footer.js'
import type { Output } from '../file/parts/part.js'
import type { Driver } from '../file/scan/driver.js'
import { copyMessage } from '../file/scan/message.js'
import { startPart } from '../file/scan/start.js'
import { RangeCache } from '../source/cache.js'
import type { Input } from '../source/input.js'
import {
  type FromJob,
  type FromWorker,
  type JobEnd,
  type JobSpec,
  type LoadedModule,
  type Port,
  packError,
  type SharedFile,
  type ToJob,
  type ToWorker,
  unpackError,
} from './protocol.js'
import { isWorthKeeping, MOST_SPARE_BYTES, SpareBuffers } from './spare.js'

interface KnownFile extends Pick<SharedFile, 'byteLength' | 'limits'> {
  footer: Footer
}

/** For batches. */
const spareBuffers = new SpareBuffers()

/** Returns the handler for the calling thread's messages. */
export function serve(port: Port<FromWorker>): (message: ToWorker) => void {
  let module: WebAssembly.Module
  let runtime: Runtime | undefined
  const awaitedModules = new Map<ModuleName, (loaded: LoadedModule) => void>()
  const modules = new Modules(async (name) => {
    port.postMessage({ type: 'needModule', name }, [])
    const loaded = await new Promise<LoadedModule>((resolve) => awaitedModules.set(name, resolve))
    if ('error' in loaded) throw unpackError(loaded.error)
    return loaded.module
  })
  const supply = { modules, codecs: new CodecModules(modules) }
  const engine = {
    runtime(): Runtime {
      if (!runtime?.alive) runtime = Runtime.start(module, createGlue(), supply)
      return runtime
    },
  }
  const files = new Map<number, KnownFile>()
  const jobs = new Map<number, Job>()

  return (message) => {
    switch (message.type) {
      case 'load':
        module = message.module
        // If this throws, the worker dies before `loaded`, which the pool reports as `INIT`.
        engine.runtime()
        port.postMessage({ type: 'loaded' }, [])
        break
      case 'module':
        awaitedModules.get(message.name)?.(message)
        break
      case 'open': {
        const { footer: bytes, footerStart: start, keys, byteLength, limits } = message.file
        const footer = new Footer(engine, { bytes, start }, limits)
        footer.decryptor = keys && new ModuleDecryptor(keys)
        files.set(message.fileId, { footer, byteLength, limits })
        break
      }
      case 'forget':
        files.get(message.fileId)?.footer.free()
        files.delete(message.fileId)
        break
      case 'spare':
        spareBuffers.add(message.buffer)
        break
      case 'start': {
        const { jobId } = message
        const job = new Job(files.get(message.fileId) as KnownFile, message, (reply) =>
          port.postMessage({ ...reply, jobId }, listTransfers(reply)),
        )
        jobs.set(jobId, job)
        job.run().finally(() => jobs.delete(jobId))
        break
      }
      default:
        jobs.get(message.jobId)?.receive(message)
    }
  }
}

function listTransfers(reply: FromJob): ArrayBuffer[] {
  if (reply.type === 'end') return reply.spare
  return 'bytes' in reply ? [reply.bytes.buffer] : []
}

class Job {
  readonly #file: KnownFile
  readonly #spec: JobSpec
  readonly #send: (reply: FromJob) => void
  readonly #awaited = new Map<number, (bytes: Uint8Array | undefined) => void>()
  /** The range for each error that stands in for one on the calling thread. */
  readonly #failedRanges = new Map<unknown, number>()
  readonly #cancellation = new AbortController()
  /** The buffers of its first ranges, which go back at its end. */
  readonly #received: ArrayBuffer[] = []
  #receivedBytes = 0
  #nextRangeId = 0
  #credit: number
  #resume: (() => void) | undefined

  constructor(file: KnownFile, spec: JobSpec, send: (reply: FromJob) => void) {
    this.#file = file
    this.#spec = spec
    this.#send = send
    this.#credit = spec.credit
  }

  async run(): Promise<void> {
    const end: JobEnd = { type: 'end', spare: this.#received }
    try {
      const driver = this.#start()
      while (await driver.advance()) {
        while (this.#credit <= 0 && !this.#cancellation.signal.aborted) {
          await new Promise<void>((resolve) => {
            this.#resume = resolve
          })
        }
      }
    } catch (error) {
      const failedRange = this.#failedRanges.get(error)
      if (failedRange === undefined) end.error = packError(error)
      else end.failedRange = failedRange
    }
    this.#send(end)
  }

  receive(message: ToJob): void {
    if (message.type === 'range') {
      if (message.bytes) this.#keep(message.bytes)
      this.#awaited.get(message.rangeId)?.(message.bytes)
      this.#awaited.delete(message.rangeId)
      return
    }
    if (message.type === 'credit') this.#credit += message.bytes
    else this.#cancellation.abort()
    this.#resume?.()
  }

  #keep({ buffer }: Bytes): void {
    if (!isWorthKeeping(buffer) || this.#receivedBytes >= MOST_SPARE_BYTES) return
    this.#received.push(buffer)
    this.#receivedBytes += buffer.byteLength
  }

  async #read(start: number, end: number, isIndex: boolean): Promise<Uint8Array> {
    const rangeId = this.#nextRangeId++
    this.#send({ type: 'read', rangeId, start, end, isIndex })
    const bytes = await new Promise<Uint8Array | undefined>((resolve) =>
      this.#awaited.set(rangeId, resolve),
    )
    if (bytes) return bytes
    const error = new ParquetError('IO', 'The source failed.')
    this.#failedRanges.set(error, rangeId)
    throw error
  }

  #start(): Driver {
    const input: Input = {
      byteLength: this.#file.byteLength,
      read: (start, end, { isIndex = false }) => this.#read(start, end, isIndex),
    }
    const emit = (output: Output): void => {
      this.#credit -= output.bytes.length
      this.#send(output)
    }
    const { kind, options, recycles } = this.#spec
    // The calling thread limits the requests of all jobs together.
    const context = { ...this.#file, input, cache: new RangeCache(input) }
    return startPart(context, options, this.#cancellation.signal, {
      kind,
      dictionary: (message, index) => emit({ type: 'dictionary', index, ...copyMessage(message) }),
      batch(message, rows) {
        if (!recycles) return emit({ type: 'batch', rows, ...copyMessage(message) })
        const bytes = spareBuffers.take(message.length)
        message.copyTo(bytes, 0)
        emit({ type: 'batch', rows, bytes, layout: message.layout() })
      },
    })
  }
}
