import type { ColumnData } from 'hyparquet'
import { measureHeld } from '../host/held.js'
import { createNetwork, LATENCY_MS } from '../readers/network.js'
import { findResult } from '../results.js'
import type { NativeTask, Task } from '../task.js'
import { compareCells, ours } from './ratios.js'
import { casesOf, type Suite } from './suite.js'

const workload = 'fares-part'
const CONCURRENCY = 32
const FEW = 200
const MANY = 10_000
const PARTITION_FILES = 100
/** So that the streams end within seconds. */
const STREAM_CONCURRENCY = 128
const STREAM_ROWS = 10
/** More than a stream opens and scans ahead, so that it holds all that it ever does. */
const FILES_LEFT = 600
const PAUSE_MS = 1000

function listUrls(count: number): string[] {
  const url = (index: number) =>
    `https://lake.test/day=${Math.floor(index / PARTITION_FILES)}/${index}.parquet`
  return Array.from({ length: count }, (_, index) => url(index))
}

function repeated(times: number, where = 'true'): NativeTask {
  return `SELECT t.* FROM range(${times}) r, $file t WHERE ${where} ORDER BY r.range, id`
}

function readAll(knowsSizes: boolean): Task {
  return async ({ bytes }) => {
    const { openDataset } = await import('marquetry/dataset')
    const byteLength = knowsSizes ? bytes.length : undefined
    const entries = listUrls(FEW).map((source) => ({ source, byteLength }))
    return async (emit) => {
      const { fetch } = createNetwork(bytes, CONCURRENCY)
      const options = { fetch, concurrency: CONCURRENCY, partitioning: false } as const
      const dataset = await openDataset(entries, options)
      emit({ table: [await dataset.read()] })
      dataset.close()
    }
  }
}

/** It starts all the files at once, so that the network is never idle. */
function readAllWithHyparquet(knowsSizes: boolean): Task {
  return async ({ bytes }) => {
    const { asyncBufferFromUrl, parquetRead } = await import('hyparquet')
    const { compressors } = await import('hyparquet-compressors')
    const byteLength = knowsSizes ? bytes.length : undefined
    return async (emit) => {
      const { fetch } = createNetwork(bytes, CONCURRENCY)
      const read = async (url: string): Promise<ColumnData[]> => {
        const chunks: ColumnData[] = []
        const file = await asyncBufferFromUrl({ url, byteLength, fetch })
        await parquetRead({ file, compressors, onChunk: (chunk) => chunks.push(chunk) })
        return chunks
      }
      for (const chunk of (await Promise.all(listUrls(FEW).map(read))).flat())
        emit({ column: chunk.columnName, values: chunk.columnData })
    }
  }
}

/** The first file, which gives the schema, and then one request for each of the others. */
const fetchOnly: Task =
  async ({ bytes }) =>
  async () => {
    const { fetch } = createNetwork(bytes, CONCURRENCY)
    const download = async (url: string) => (await fetch(url)).arrayBuffer()
    const [first = '', ...others] = listUrls(FEW)
    await download(first)
    await Promise.all(others.map(download))
  }

const readPartition: Task = async ({ bytes }) => {
  const { openDataset } = await import('marquetry/dataset')
  const all = listUrls(MANY)
  const expected = all.filter((url, index) => index === 0 || url.includes('/day=42/'))
  return async (emit) => {
    const { fetch, urls } = createNetwork(bytes, CONCURRENCY)
    const dataset = await openDataset(all, { fetch, concurrency: CONCURRENCY })
    emit({ table: [await dataset.read({ columns: ['id', 'zone', 'fare'], filter: { day: 42 } })] })
    dataset.close()
    if (urls.size !== expected.length || !expected.every((url) => urls.has(url)))
      throw new Error(`opened ${urls.size} files, and not the first and those of the partition`)
  }
}

/** Both streams hold the same list of all the files, and one reads only a tenth of them. */
function stream(count: number): Task {
  return async ({ bytes }) => {
    const { openDataset } = await import('marquetry/dataset')
    return async (emit) => {
      const { fetch } = createNetwork(bytes, STREAM_CONCURRENCY)
      const dataset = await openDataset(listUrls(MANY), { fetch, concurrency: STREAM_CONCURRENCY })
      const filter = { day: { $lt: count / PARTITION_FILES }, id: { $lt: STREAM_ROWS } }
      for await (const table of dataset.batches({ columns: ['id', 'zone', 'fare'], filter }))
        emit({ table })
      dataset.close()
    }
  }
}

/** What a stream holds after `count` files of one and the same list, beyond the open dataset. */
function hold(count: number): Task {
  return async ({ bytes }) => {
    const { openDataset } = await import('marquetry/dataset')
    return async (emit) => {
      const { fetch, urls } = createNetwork(bytes, STREAM_CONCURRENCY)
      const dataset = await openDataset(listUrls(MANY + FILES_LEFT), {
        fetch,
        concurrency: STREAM_CONCURRENCY,
      })
      const before = await measureHeld()
      const options = { columns: ['id', 'zone', 'fare'], filter: { id: { $lt: STREAM_ROWS } } }
      let [left, held] = [count, Number.NaN]
      // Each file gives one batch.
      for await (const table of dataset.batches(options)) {
        emit({ table })
        if (--left > 0) continue
        await new Promise((resolve) => setTimeout(resolve, PAUSE_MS))
        // They are the server's.
        urls.clear()
        held = (await measureHeld()) - before
        break
      }
      dataset.close()
      return held
    }
  }
}

const MODES = { urls: false, 'urls-with-sizes': true }
const STREAMS = [MANY / 10, MANY]

export const datasets: Suite = {
  name: 'datasets',
  title: 'Datasets',
  method:
    `Copies of one small file, from a \`fetch\` that answers after ${LATENCY_MS} ms, with ` +
    `${CONCURRENCY} requests at once. The floor only downloads the first file and then the others. ` +
    'The read of one partition fails if it asks for any file but its own and the first.',
  unit: 'ms',
  cases: [
    ...Object.entries(MODES).flatMap(([mode, knowsSizes]) =>
      casesOf(
        mode,
        [workload],
        {
          marquetry: readAll(knowsSizes),
          hyparquet: readAllWithHyparquet(knowsSizes),
          floor: knowsSizes ? undefined : fetchOnly,
        },
        { oracle: repeated(FEW) },
      ),
    ),
    ...casesOf(
      'one-partition',
      [workload],
      { marquetry: readPartition },
      { oracle: repeated(PARTITION_FILES) },
    ),
    ...STREAMS.flatMap((count) => {
      const oracle = repeated(count, `id < ${STREAM_ROWS}`)
      return [
        ...casesOf(
          `stream-${count}`,
          [workload],
          { marquetry: stream(count) },
          { measure: 'memory', oracle },
        ),
        ...casesOf(
          `held-${count}`,
          [workload],
          { marquetry: hold(count) },
          { measure: 'held', oracle },
        ),
      ]
    }),
  ],
  targets(results) {
    const against = (mode: string, reader: 'hyparquet' | 'floor') => ({ mode, workload, reader })
    const partition = findResult(results, ours('one-partition', workload))?.median
    return [
      ...compareCells(results, against('urls', 'hyparquet'), ours('urls', workload), {
        label: `Speed against hyparquet, ${FEW} files`,
        atLeast: 3,
      }),
      ...compareCells(results, against('urls', 'hyparquet'), against('urls', 'floor'), {
        label: `Speed of the floor against hyparquet, ${FEW} files`,
      }),
      ...compareCells(
        results,
        against('urls-with-sizes', 'hyparquet'),
        ours('urls-with-sizes', workload),
        {
          label: `Speed against hyparquet, ${FEW} files of known size`,
        },
      ),
      ...(partition === undefined
        ? []
        : [
            {
              label: 'Opening 10,000 files and reading a partition of 100',
              ratio: partition,
              unit: 'ms' as const,
            },
          ]),
      ...compareCells(
        results,
        ours(`stream-${MANY}`, workload),
        ours(`stream-${MANY / 10}`, workload),
        {
          label: 'Peak memory of streaming 10,000 files against 1,000',
        },
      ),
      ...compareCells(
        results,
        ours(`held-${MANY}`, workload),
        ours(`held-${MANY / 10}`, workload),
        {
          label: 'Memory held by a stream after 10,000 files against 1,000',
          // V8 keeps compiling in a longer run, and its code is on the heap.
          atMost: 1.1,
        },
      ),
    ]
  },
}
