import { proxy, wrap } from 'comlink'
import type { Job } from './job'
import type { Traffic } from './meter'
import type { Outcome, Service, Tasks, Update } from './worker'

export type TaskName = keyof Tasks
export type Input<Name extends TaskName> = Parameters<Tasks[Name]>[0]
export type Output<Name extends TaskName> = Awaited<ReturnType<Tasks[Name]>>
export type ProgressOf<Name extends TaskName> =
  Parameters<Tasks[Name]>[1] extends Job<infer Progress> ? Progress : never

export interface Activity extends Traffic {
  /** How long the last read took. */
  milliseconds: number
}

const TIMED: TaskName[] = ['open', 'count', 'blocks', 'profile', 'download']

/** The page's side of the worker. */
export class Reader {
  activity: Activity = { requests: 0, bytes: 0, covered: 0, ranges: [], milliseconds: 0 }
  readonly listeners = new Set<(activity: Activity) => void>()
  readonly #worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' })
  readonly #service = wrap<Service>(this.#worker)
  readonly #reports = new Map<number, (progress: never) => void>()
  readonly #waiting = new Set<(outcome: Outcome) => void>()
  #crash: Outcome | undefined
  #jobs = 0

  constructor() {
    this.#service.listen(proxy((update: Update) => this.#receive(update)))
    this.#worker.onerror = () => {
      this.#crash = { problem: { code: 'INIT', message: 'The worker that reads files stopped.' } }
      for (const settle of this.#waiting) settle(this.#crash)
    }
  }

  async run<Name extends TaskName>(
    name: Name,
    input: Input<Name>,
    signal: AbortSignal,
    report?: (progress: ProgressOf<Name>) => void,
  ): Promise<Output<Name>> {
    const id = this.#jobs++
    const started = performance.now()
    const cancel = (): void => void this.#service.cancel(id)
    signal.addEventListener('abort', cancel)
    if (report) this.#reports.set(id, report)
    const { promise, resolve } = Promise.withResolvers<Outcome>()
    this.#waiting.add(resolve)
    this.#service.run(id, name, input).then(resolve)
    const outcome = this.#crash ?? (await promise)
    this.#waiting.delete(resolve)
    this.#reports.delete(id)
    signal.removeEventListener('abort', cancel)
    signal.throwIfAborted()
    if ('problem' in outcome) throw Object.assign(new Error(), outcome.problem)
    if (TIMED.includes(name)) this.#update({ milliseconds: performance.now() - started })
    return outcome.value as Output<Name>
  }

  close(): void {
    this.#worker.terminate()
  }

  #receive(update: Update): void {
    if ('traffic' in update) this.#update(update.traffic)
    else this.#reports.get(update.job)?.(update.progress as never)
  }

  #update(change: Partial<Activity>): void {
    this.activity = { ...this.activity, ...change }
    for (const listener of this.listeners) listener(this.activity)
  }
}
