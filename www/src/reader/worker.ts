// One worker serves one source. All reading and formatting happens here.
import { expose } from 'comlink'
import type { Keys } from '../model/keys'
import { type Problem, toProblem } from '../model/problem'
import type { Source } from '../model/source'
import type { Query } from '../query/query'
import { type Block, readBlocks, type Window } from './cells'
import { writeArrow, writeCsv } from './download'
import type { Job } from './job'
import { describeChunk, findLiveRanges, type Place, readLayout } from './layout'
import { Meter, type Traffic } from './meter'
import { profileColumn } from './profile/profile'
import type { RowCount } from './selection/selection'
import { Table } from './table'

export type Tasks = typeof tasks
export type Service = typeof service
export type Outcome = { value: unknown } | { problem: Problem }
export type Update = { traffic: Traffic } | { job: number; progress: unknown }

const UPDATE_MILLISECONDS = 60
const PREVIEW_CHARACTERS = 160

let table: Table
let mapped: { name: string; size: number } | undefined
let tell: (update: Update) => void
let trafficTimer: ReturnType<typeof setTimeout> | undefined
const jobs = new Map<number, AbortController>()
const meter = new Meter(() => {
  if (table && !trafficTimer) trafficTimer = setTimeout(tellTraffic, UPDATE_MILLISECONDS)
})

function tellTraffic(): void {
  trafficTimer = undefined
  tell({ traffic: meter.read(mapped) })
}

const tasks = {
  /** If it fails with a new key, what was open stays so. */
  async open({ source, keys }: { source: Source; keys: Keys }, _: Job) {
    const opened = await Table.open(source, keys, meter)
    table?.close()
    table = opened
    tellTraffic()
    return table.describe()
  },
  count: ({ filter }: Query, job: Job<RowCount>) => table.select(filter).count(job),
  blocks: (window: Window, { signal }: Job) =>
    readBlocks(table, window, { limit: PREVIEW_CHARACTERS }, signal),
  async cell({ query, row, column }: { query: Query; row: number; column: number }, job: Job) {
    const window = { query, offset: row, limit: 1, columns: [column] }
    const [block] = (await readBlocks(table, window, { isIndented: true }, job.signal)) as [Block]
    const text = block.problem ?? block.cells[0] ?? null
    if (text && typeof text === 'object') throw text
    return { text }
  },
  profile: ({ query, id }: { query: Query; id: number }, job: Job<number>) =>
    profileColumn(table, query, id, job),
  download: ({ query, format }: { query: Query; format: 'csv' | 'arrows' }, job: Job<number>) =>
    (format === 'csv' ? writeCsv : writeArrow)(table, query, job),
  async layout(member: number, { signal }: Job) {
    const { file, name } = await table.openMember(member)
    signal.throwIfAborted()
    const layout = readLayout(file)
    mapped = { name, size: file.metadata.byteLength ?? layout.total }
    tellTraffic()
    return layout
  },
  async liveRanges(input: { member: number; query: Query; rowGroups: number[] }, { signal }: Job) {
    const { member, query, rowGroups } = input
    return findLiveRanges(await table.openMember(member), {
      filter: query.filter,
      rowGroups,
      signal,
    })
  },
  async chunk(input: { member: number; place: Place; binary?: Query['binary'] }, _: Job) {
    const { file } = await table.openMember(input.member)
    return describeChunk(file, input.place, input.binary)
  },
}

const service = {
  listen(listener: (update: Update) => void): void {
    tell = listener
  },
  cancel(id: number): void {
    jobs.get(id)?.abort()
  },
  async run(id: number, name: keyof Tasks, input: unknown): Promise<Outcome> {
    const controller = new AbortController()
    jobs.set(id, controller)
    let latest: unknown
    let timer: ReturnType<typeof setTimeout> | undefined
    const report = (progress: unknown): void => {
      latest = progress
      timer ??= setTimeout(() => {
        timer = undefined
        tell({ job: id, progress: latest })
      }, UPDATE_MILLISECONDS)
    }
    try {
      return { value: await tasks[name](input as never, { signal: controller.signal, report }) }
    } catch (error) {
      return { problem: name === 'open' ? toProblem(error) : table.classify(error) }
    } finally {
      clearTimeout(timer)
      jobs.delete(id)
    }
  },
}

expose(service)
