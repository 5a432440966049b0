// One worker serves one file. All reading and formatting happens here.
import { expose } from 'comlink'
import { openParquet, type ParquetFile } from 'marquetry'
import { fail, type Problem, toProblem } from '../model/problem'
import type { View } from '../model/view'
import { readBlocks, readCells, type Window } from './cells'
import { writeArrow, writeCsv } from './download'
import { compileFilter } from './filter'
import type { Job } from './job'
import { describeChunk, readLayout } from './layout'
import { Meter, type Traffic } from './meter'
import { profileColumn } from './profile'
import { Selection, type Tally } from './selection'

export type Tasks = typeof tasks
export type Service = typeof service
export type Outcome = { value: unknown } | { problem: Problem }
export type News = { traffic: Traffic } | { job: number; progress: unknown }

const NEWS_MILLISECONDS = 60

let file: ParquetFile
let current: { key: string; selection: Selection } | undefined
let tell: (news: News) => void
let trafficTimer: ReturnType<typeof setTimeout> | undefined
const jobs = new Map<number, AbortController>()
const meter = new Meter(() => {
  if (file && !trafficTimer) trafficTimer = setTimeout(tellTraffic, NEWS_MILLISECONDS)
})

function tellTraffic(): void {
  trafficTimer = undefined
  const { byteLength, rowGroups } = file.metadata
  const size = byteLength ?? rowGroups.reduce((sum, group) => sum + group.compressedSize, 0)
  tell({ traffic: meter.read(size) })
}

function select(view: View): Selection {
  const key = JSON.stringify([view.conditions, view.match])
  if (current?.key !== key) {
    current = { key, selection: new Selection(file, compileFilter(view, file.schema)) }
  }
  return current.selection
}

const tasks = {
  async open({ source, view }: { source: File | string; view: View }, _: Job) {
    file = await (typeof source === 'string'
      ? openParquet(source, { fetch: meter.fetch })
      : openParquet(meter.watchBlob(source)))
    const { schema, numRows, metadata } = file
    const names = new Set(schema.map(({ name }) => name))
    const unknown = view.columns?.find((name) => !names.has(name))
    if (unknown !== undefined) fail('ADDRESS', `The file has no column "${unknown}".`)
    tellTraffic()
    const { byteLength, createdBy, downloaded, rowGroups } = metadata
    return { schema, numRows, byteLength, createdBy, downloaded, rowGroups }
  },
  count: (view: View, job: Job<Tally>) => select(view).count(job),
  blocks: ({ view, ...window }: Window & { view: View }, { signal }: Job) =>
    readBlocks(select(view), window, signal),
  async cell({ view, row, column }: { view: View; row: number; column: number }, { signal }: Job) {
    const window = { offset: row, limit: 1, columns: [column] }
    const [cells] = await readCells(select(view), window, signal, { isIndented: true })
    return { text: cells?.[0] ?? null }
  },
  profile: ({ view, path }: { view: View; path: string }, job: Job<number>) =>
    profileColumn(select(view), path, job),
  download: ({ view, format }: { view: View; format: 'csv' | 'arrows' }, job: Job<number>) =>
    (format === 'csv' ? writeCsv : writeArrow)(select(view), view.columns, job),
  layout: async (_: null, __: Job) => readLayout(file),
  chunk: async ({ group, column }: { group: number; column: number }, _: Job) =>
    describeChunk(file, group, column),
}

const service = {
  listen(listener: (news: News) => void): void {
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
      }, NEWS_MILLISECONDS)
    }
    try {
      return { value: await tasks[name](input as never, { signal: controller.signal, report }) }
    } catch (error) {
      return { problem: toProblem(error) }
    } finally {
      clearTimeout(timer)
      jobs.delete(id)
    }
  },
}

expose(service)
