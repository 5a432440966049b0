import { cratePages, ourPages } from '../readers/floor.js'
import type { Reader } from '../readers/names.js'
import type { Result, Target } from '../results.js'
import { FLIGHTS, LINEITEM, PAGE_WORKLOADS, TRIPS } from '../workloads.js'
import { compareCells, ours } from './ratios.js'
import { casesOf, type Suite } from './suite.js'

const SNAPPY = { 'text-snappy': 2.4, [LINEITEM]: 1.9, [TRIPS]: 1.6 }
const ZSTD = { 'text-zstd': 1.15, 'trips-polars-zstd': 1.25, [FLIGHTS]: 1 }
const OTHER_SNAPPY = [
  'trips-duckdb-snappy',
  'nested-snappy',
  'embeddings-snappy',
  ...PAGE_WORKLOADS,
]

const BY_SNAP = { marquetry: ourPages, snap: cratePages }
const BY_ZSTD = { marquetry: ourPages, 'structured-zstd': cratePages }
const WARM = { oracle: 'pyarrow-pages' } as const
const FIRST = { ...WARM, measure: 'cold' } as const

function compare(results: Result[], reader: Reader, goals: Record<string, number>): Target[] {
  return ['pages', 'first-call'].flatMap((mode) =>
    Object.entries(goals).flatMap(([workload, goal]) =>
      compareCells(results, { mode, workload, reader }, ours(mode, workload), {
        label: `Speed against ${reader}, ${mode}, ${workload}`,
        atLeast: mode === 'pages' ? goal : undefined,
      }),
    ),
  )
}

function compareOthers(results: Result[]): Target[] {
  const goal = { label: 'Speed against snap, the worst other kind of page', atLeast: 1 }
  const ratios = OTHER_SNAPPY.flatMap((workload) => {
    const cell = ours('pages', workload)
    const targets = compareCells(results, { ...cell, reader: 'snap' }, cell, goal)
    return targets.map((target) => ({ ...target, remark: workload }))
  })
  return ratios.sort((a, b) => a.ratio - b.ratio).slice(0, 1)
}

export const pages: Suite = {
  name: 'pages',
  title: 'Decompression',
  method:
    "Every page of a file, by the package's decoders and by the crates, built into one module. " +
    'The first call is in a new process or page, before the engine has optimised anything.',
  unit: 'ms',
  cases: [
    ...casesOf('pages', [...Object.keys(SNAPPY), ...OTHER_SNAPPY], BY_SNAP, WARM),
    ...casesOf('pages', Object.keys(ZSTD), BY_ZSTD, WARM),
    ...casesOf('first-call', Object.keys(SNAPPY), BY_SNAP, FIRST),
    ...casesOf('first-call', Object.keys(ZSTD), BY_ZSTD, FIRST),
  ],
  targets: (results) => [
    ...compare(results, 'snap', SNAPPY),
    ...compareOthers(results),
    ...compare(results, 'structured-zstd', ZSTD),
  ],
}
