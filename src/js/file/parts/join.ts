// Runs the jobs of one read on the pool, and gives their outputs in file order.

import type { WasmReadOptions } from '../engine/bindings.js'
import type { Table } from '../file/scan/start.js'
import type { Traffic } from '../source/input.js'
import { unpackFailure } from './failure.js'
import { chooseWorker, type FileHandle, type Member } from './pool.js'
import type { FromJob, JobOrder, Output } from './protocol.js'
import { copyRange } from './ranges.js'

/** How far one job may run ahead of the consumer. */
const JOB_CREDIT = 32 * 2 ** 20
/** No job starts while the outputs that wait are more than this for each worker. */
const WAITING_BYTES = 16 * 2 ** 20

/** What the reads of one file need of the pool. */
export interface Crew extends FileHandle {
  workers: number
  module(): WebAssembly.Module
}

interface Job {
  member: Member
  id: number
  outputs: Output[]
  /** One for each range being read. Node warns of a signal with many listeners. */
  reads: Set<AbortController>
  outcome?: 'done' | { error: unknown }
}

export class Schedule {
  readonly #table: Table
  readonly #crew: Crew
  readonly #kind: JobOrder['kind']
  readonly #traffic: Traffic
  readonly #closing = new AbortController()
  /** Last first. */
  #unstarted: WasmReadOptions[] = []
  /** Started, and not yet used up. */
  #jobs: Job[] = []
  #waitingBytes = 0
  #failure: { error: unknown } | undefined
  #wake: (() => void) | undefined

  constructor(table: Table, crew: Crew, kind: JobOrder['kind'], traffic: Traffic) {
    this.#table = table
    this.#crew = crew
    this.#kind = kind
    this.#traffic = traffic
  }

  /** Aborts when the read ends, for whatever reason. */
  get signal(): AbortSignal {
    return this.#closing.signal
  }

  begin(shares: WasmReadOptions[]): void {
    if (!this.signal.aborted) this.#unstarted = shares.reverse()
  }

  /** The next output, nothing at the end, or a promise after which to ask again. */
  take(): Output | Promise<void> | undefined {
    for (;;) {
      this.#startJobs()
      const job = this.#jobs[0]
      if (!job) {
        if (this.#failure) throw this.#failure.error
        return undefined
      }
      const output = job.outputs.shift()
      if (output) {
        const bytes = output.bytes.length
        this.#waitingBytes -= bytes
        job.member.send({ type: 'credit', jobId: job.id, bytes })
        return output
      }
      if (!job.outcome) {
        return job.member.holdDuring(
          new Promise((resolve) => {
            this.#wake = resolve
          }),
        )
      }
      if (job.outcome !== 'done') throw job.outcome.error
      this.#jobs.shift()
    }
  }

  close(): void {
    this.#closing.abort()
    this.#unstarted = []
    for (const job of this.#jobs.splice(0)) this.#end(job, 'done')
  }

  #startJobs(): void {
    const { workers } = this.#crew
    // A second job for each worker fetches while the first decodes.
    const most = this.#table.input.readTail ? 2 * workers : workers
    const mayStart = (): boolean =>
      this.#waitingBytes < workers * WAITING_BYTES &&
      this.#jobs.length < 4 * most &&
      this.#jobs.filter((job) => !job.outcome).length < most
    while (this.#unstarted.length > 0 && mayStart()) {
      try {
        this.#start(this.#unstarted.pop() as WasmReadOptions)
      } catch (error) {
        this.#failure = { error }
        this.#unstarted = []
      }
    }
  }

  #start(options: WasmReadOptions): void {
    const member = chooseWorker(this.#crew.workers, this.#crew.module())
    const id = member.start(
      this.#crew,
      { options, kind: this.#kind, credit: JOB_CREDIT },
      {
        receive: (message) => this.#receive(job, message),
        fail: (error) => this.#end(job, { error }),
      },
    )
    const job: Job = { member, id, outputs: [], reads: new Set() }
    this.#jobs.push(job)
  }

  #receive(job: Job, message: FromJob): void {
    if (message.type === 'end') {
      this.#end(job, message.failure ? { error: unpackFailure(message.failure) } : 'done')
    } else if (message.type === 'read') {
      this.#serve(job, message)
    } else {
      job.outputs.push(message)
      this.#waitingBytes += message.bytes.length
      this.#wake?.()
    }
  }

  /** A source's error never crosses the boundary, so it keeps its cause. */
  async #serve(
    job: Job,
    { rangeId, isIndex, start, end }: Extract<FromJob, { type: 'read' }>,
  ): Promise<void> {
    const read = new AbortController()
    job.reads.add(read)
    try {
      const caller = { signal: read.signal, traffic: this.#traffic, isIndex }
      const bytes = await copyRange(this.#table, { start, end }, caller)
      job.member.send({ type: 'range', jobId: job.id, rangeId, bytes })
      // For the progress.
      this.#wake?.()
    } catch (error) {
      this.#end(job, { error })
    } finally {
      job.reads.delete(read)
    }
  }

  #end(job: Job, outcome: NonNullable<Job['outcome']>): void {
    if (job.outcome) return
    job.outcome = outcome
    job.member.send({ type: 'cancel', jobId: job.id })
    for (const read of job.reads) read.abort()
    if (outcome === 'done') this.#startJobs()
    else this.#unstarted = []
    this.#wake?.()
  }
}
