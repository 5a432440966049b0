import { type Digest, findDifference } from '../check/digest.js'
import type { Request } from '../host/serve.js'
import type { Reader } from '../readers/names.js'
import type { Case, Suite } from '../suites/suite.js'
import type { Host, Launcher } from './host.js'
import type { Native } from './native.js'
import { measurePeak } from './peak.js'

/**
 * Checks and measures single cases in one runtime. Each reader has a host of its own, so that
 * none pays for the garbage of another.
 */
export class Runner {
  readonly #launcher: Launcher
  readonly #native: Native
  readonly #hosts = new Map<Reader, Host>()
  /** How long each task took on each workload, when it proved right. */
  readonly #checked = new Map<Case['task'], Map<string, number>>()

  constructor(launcher: Launcher, native: Native) {
    this.#launcher = launcher
    this.#native = native
  }

  /** Throws unless the output equals the oracle's. Returns a rough time for one run. */
  async check(suite: Suite, item: Case): Promise<number> {
    const known = this.#checked.get(item.task) ?? new Map<string, number>()
    this.#checked.set(item.task, known)
    const milliseconds = known.get(item.workload) ?? (await this.#compare(suite, item))
    known.set(item.workload, milliseconds)
    return milliseconds
  }

  async sample(suite: Suite, item: Case): Promise<number> {
    if (typeof item.task === 'string') return this.#native.time(item.task, item.workload)
    if (item.measure === 'warm') return (await this.#askKept(suite, item, 'warm')).milliseconds

    const request = await this.#request(suite, item, 'cold')
    const host = await this.#launcher.launch()
    try {
      await host.ask({ ...request, action: 'hold' })
      if (item.measure !== 'memory') return (await host.ask(request)).milliseconds
      return await measurePeak(await host.processIds(), () => host.ask(request))
    } finally {
      await host.close()
    }
  }

  async closeHosts(): Promise<void> {
    for (const host of this.#hosts.values()) await host.close()
    this.#hosts.clear()
  }

  async close(): Promise<void> {
    await this.closeHosts()
    await this.#launcher.close()
  }

  async #compare(suite: Suite, item: Case): Promise<number> {
    const { task, workload, reader, oracle } = item
    // The floor decodes nothing.
    if (reader === 'floor') return this.sample(suite, item)

    const reference = await this.#native.reference(oracle, workload)
    const answer: { milliseconds: number; digest?: Digest } =
      typeof task === 'string'
        ? {
            digest: await this.#native.digest(task, workload),
            milliseconds: await this.#native.time(task, workload),
          }
        : await this.#askKept(suite, item, 'check')
    const difference = findDifference(answer.digest ?? {}, suite.expect?.(reference) ?? reference)
    if (difference) throw new Error(`differs from the oracle: ${difference}`)
    return answer.milliseconds
  }

  async #askKept(suite: Suite, item: Case, action: Request['action']) {
    const request = await this.#request(suite, item, action)
    const host = this.#hosts.get(item.reader) ?? (await this.#launcher.launch())
    this.#hosts.set(item.reader, host)
    try {
      return await host.ask(request)
    } catch (error) {
      // A trap may have left the library unusable.
      this.#hosts.delete(item.reader)
      await host.close()
      throw error
    }
  }

  async #request(suite: Suite, item: Case, action: Request['action']): Promise<Request> {
    const workload = await this.#native.describe(item.workload)
    return { action, suite: suite.name, index: suite.cases.indexOf(item), workload }
  }
}
