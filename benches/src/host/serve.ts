// The measuring side: it runs in a process or page of its own for each reader.
import type { Digest } from '../check/digest.js'
import { SUITES } from '../suites/index.js'
import type { Input, Part, Run, Task, Workload } from '../task.js'

export interface Request {
  /** `hold` only loads the workload's bytes. */
  action: 'hold' | 'check' | 'warm' | 'cold'
  suite: string
  /** Among the suite's cases. */
  index: number
  workload: Workload
}

export interface Answer {
  milliseconds: number
  digest?: Digest
}

/** The staged files, by name. */
export interface Files {
  read(name: string): Promise<Uint8Array<ArrayBuffer>>
  compile(name: string): Promise<WebAssembly.Module>
}

interface Held {
  input: Input
  runs: Map<Task, Run>
}

/** Enough for cases that take turns, without keeping every file. */
const MOST_HELD = 4

/** Stays reachable, so that the optimiser cannot drop the work that made it. */
export let lastPart: Part | undefined

export function createServer(files: Files): (request: Request) => Promise<Answer> {
  const held = new Map<string, Held>()

  async function hold(workload: Workload): Promise<Held> {
    const entry = held.get(workload.name) ?? {
      input: {
        workload,
        bytes: await files.read(`${workload.name}.parquet`),
        compile: (name: string) => files.compile(`${name}.wasm`),
      },
      runs: new Map(),
    }
    held.delete(workload.name)
    held.set(workload.name, entry)
    for (const name of [...held.keys()].slice(0, -MOST_HELD)) held.delete(name)
    return entry
  }

  return async ({ action, suite, index, workload }) => {
    const task = SUITES.find(({ name }) => name === suite)?.cases[index]?.task
    if (typeof task !== 'function') throw new Error(`No task ${index} in the suite ${suite}.`)
    const { input, runs } = await hold(workload)
    if (action === 'hold') return { milliseconds: 0 }
    if (action === 'cold') return time(async (emit) => (await task(input))(emit))

    const run = runs.get(task) ?? (await task(input))
    runs.set(task, run)
    return action === 'check' ? check(run) : time(run)
  }
}

async function time(run: Run): Promise<Answer> {
  const start = performance.now()
  const own = await run((part) => {
    lastPart = part
  })
  const milliseconds = typeof own === 'number' ? own : performance.now() - start
  lastPart = undefined
  return { milliseconds }
}

async function check(run: Run): Promise<Answer> {
  const { digestParts } = await import('../check/digest.js')
  const parts: Part[] = []
  const { milliseconds } = await time(() => run((part) => void parts.push(keep(part))))
  return { milliseconds, digest: digestParts(parts) }
}

/** A reader may use the memory of a batch or page again. */
function keep(part: Part): Part {
  if ('page' in part) return { page: part.page.slice() }
  return 'table' in part ? { table: part.table.map((bytes) => new Uint8Array(bytes)) } : part
}
