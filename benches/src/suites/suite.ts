import type { Digest } from '../check/digest.js'
import { BUILDS, type Build, READERS, type Reader } from '../readers/names.js'
import type { Cell, Result, Runtime, SuiteReport, Target } from '../results.js'
import type { NativeTask, Task } from '../task.js'

/**
 * - `warm`: the time of a run, in a process or page that has done it before.
 * - `cold`: the time to load the library and run once, in a new process or page.
 * - `memory`: how far that raises the peak of resident memory.
 * - `held`: the bytes that the run itself counts with `measureHeld`, in a new process or page.
 */
export type Measure = 'warm' | 'cold' | 'memory' | 'held'

export type Tasks = Partial<Record<Reader, Task | NativeTask>>

export interface Case extends Cell {
  measure: Measure
  task: Task | NativeTask
  /** The independent reader whose output the task must give. */
  oracle: NativeTask
}

/** A suite's file is also loaded where it is measured: it imports libraries only within tasks. */
export interface Suite extends Pick<SuiteReport, 'name' | 'title' | 'method' | 'unit'> {
  cases: Case[]
  /**
   * Makes all cases take turns for this many rounds, for ratios across modes and workloads.
   * Otherwise only the readers of one mode and workload do.
   */
  jointRounds?: number
  /** For cases that are both slow and uneven, which would otherwise get too few rounds. */
  leastRounds?: number
  /** What the tasks must give, if it is not all that the oracle gives. */
  expect?(reference: Digest): Digest
  targets?(results: Result[], runtime: Runtime): Target[]
}

/** Every reader's task on every workload. */
export function casesOf(
  mode: string,
  workloads: string[],
  tasks: Tasks,
  { measure = 'warm', oracle = 'pyarrow-whole' }: Partial<Pick<Case, 'measure' | 'oracle'>> = {},
): Case[] {
  return workloads.flatMap((workload) =>
    READERS.flatMap((reader) => {
      const task = tasks[reader]
      return task ? [{ mode, workload, reader, measure, task, oracle }] : []
    }),
  )
}

export function forBuilds(makeTask: (build: Build) => Task): Record<Build, Task> {
  return Object.fromEntries(BUILDS.map((build) => [build, makeTask(build)])) as Record<Build, Task>
}
