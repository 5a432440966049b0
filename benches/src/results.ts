import type { Reader } from './readers/names.js'
import type { Workload } from './task.js'

export const RUNTIMES = ['node', 'chromium'] as const

export type Runtime = (typeof RUNTIMES)[number]

export const RUNTIME_NAMES: Record<Runtime, string> = { node: 'Node', chromium: 'Chromium' }

/** Names one figure of a suite. */
export interface Cell {
  mode: string
  workload: string
  reader: Reader
}

export interface Result extends Cell {
  /** Milliseconds, or bytes for memory. Empty after a failure. */
  samples: number[]
  median?: number
  /** Set on memory in a suite of times. */
  unit?: 'MB'
  failure?: string
}

/** A ratio beside the bound that it should keep. */
export interface Target {
  label: string
  ratio: number
  /** For a time or a share in place of a ratio. */
  unit?: 'ms' | '%'
  /** At 95% confidence, where there are enough rounds to give one. */
  range?: [number, number] | undefined
  atLeast?: number | undefined
  atMost?: number | undefined
  remark?: string
}

export interface SuiteReport {
  name: string
  title: string
  method: string
  unit: 'ms' | 'ns per row' | 'MB'
  results: Result[]
  targets: Target[]
}

export interface Report {
  runtime: Runtime
  date: string
  machine: string
  versions: Record<string, string>
  scale: number
  workloads: Workload[]
  suites: SuiteReport[]
}

export function findResult(
  results: Result[],
  { mode, workload, reader }: Cell,
): Result | undefined {
  return results.find(
    (result) => result.mode === mode && result.workload === workload && result.reader === reader,
  )
}
