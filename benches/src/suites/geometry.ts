import * as hyparquet from '../readers/hyparquet.js'
import * as marquetry from '../readers/marquetry.js'
import { findResult, type Result, type Target } from '../results.js'
import type { Task } from '../task.js'
import { POLYGON_WORKLOADS } from '../workloads.js'
import { compareCells, ours } from './ratios.js'
import { casesOf, type Suite } from './suite.js'

const WORKLOAD = 'polygons-covering'
const columns = ['geometry']

/** Nine hundredths of the files' square degree. `VIEWS` in native.py has the same. */
const VIEWS = [13.07, 13.43, 13.81].flatMap((west) =>
  [52.11, 52.47, 52.83].map((south) => [west, south, west + 0.1, south + 0.1]),
)
const SUMMARIES = {
  mean: (shares: number[]) => shares.reduce((sum, share) => sum + share) / shares.length,
  worst: (shares: number[]) => Math.max(...shares),
}

/** In place of its time, it gives the percentage of the file that a view fetches, with the open. */
function fetching(summarize: (shares: number[]) => number): Task {
  return async (input) => {
    const { readParquet } = await marquetry.load('marquetry', input)
    const { bytes } = input
    return async (emit) => {
      const shares: number[] = []
      for (const $bbox of VIEWS) {
        let fetched = 0
        const slice = async (start: number, end: number) => {
          fetched += end - start
          return bytes.subarray(start, end)
        }
        const options = { columns, filter: { geometry: { $bbox } }, geometry: 'geoarrow' } as const
        emit({ table: [await readParquet({ byteLength: bytes.length, slice }, options)] })
        shares.push((100 * fetched) / bytes.length)
      }
      return summarize(shares)
    }
  }
}

function fetchedShare(results: Result[], summary: string, workload: string): Target[] {
  const ratio = findResult(results, ours(`percent-fetched-${summary}`, workload))?.median
  const label = `Bytes fetched for a view of 1%, the ${summary} of nine, ${workload}`
  return ratio === undefined ? [] : [{ label, ratio, unit: '%', atMost: 5 }]
}

const converted = ours('geoarrow', WORKLOAD)

export const geometry: Suite = {
  name: 'geometry',
  title: 'Geometry',
  method:
    '`batches()` of a column of polygons, as WKB and as GeoArrow. hyparquet gives GeoJSON, one row ' +
    'group at a time. The modes `percent-fetched` are not times: they count the bytes that a read ' +
    'with `$bbox` asks of an asynchronous source.',
  unit: 'ms',
  jointRounds: 9,
  cases: [
    ...casesOf(
      'wkb',
      [WORKLOAD],
      { marquetry: marquetry.streamed('marquetry', { columns }) },
      { oracle: 'pyarrow-wkb' },
    ),
    ...casesOf(
      'geoarrow',
      [WORKLOAD],
      {
        marquetry: marquetry.streamed('marquetry', { columns, geometry: 'geoarrow' }),
        hyparquet: hyparquet.geojson,
      },
      { oracle: 'pyarrow-polygons' },
    ),
    ...Object.entries(SUMMARIES).flatMap(([name, summarize]) =>
      casesOf(
        `percent-fetched-${name}`,
        POLYGON_WORKLOADS,
        { marquetry: fetching(summarize) },
        { oracle: 'pyarrow-views' },
      ),
    ),
  ],
  targets: (results) => [
    ...POLYGON_WORKLOADS.flatMap((workload) =>
      Object.keys(SUMMARIES).flatMap((summary) => fetchedShare(results, summary, workload)),
    ),
    ...compareCells(results, { ...converted, reader: 'hyparquet' }, converted, {
      label: `Speed of GeoArrow against hyparquet's GeoJSON, ${WORKLOAD}`,
      atLeast: 10,
    }),
    ...compareCells(results, converted, ours('wkb', WORKLOAD), {
      label: `Time of GeoArrow against WKB, ${WORKLOAD}`,
      atMost: 1.5,
    }),
  ],
}
