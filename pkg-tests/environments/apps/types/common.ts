import {
  type ByteSource,
  init,
  openParquet,
  ParquetError,
  type ReadOptions,
  readParquet,
} from 'marquetry'
import { type Entry, openDataset } from 'marquetry/dataset'
import { iterateRows, readRows } from 'marquetry/rows'
import * as slim from 'marquetry/slim'
import * as worker from 'marquetry/worker'

const options: ReadOptions = { columns: ['a'], filter: { a: { $gt: 5n } } }

export async function use(url: URL): Promise<unknown[]> {
  await init()
  const ipc: Uint8Array = await readParquet(url, options)
  using file = await openParquet(new Blob([]), { requestInit: { headers: { a: 'b' } }, fetch })
  const reply = new Response(file.stream({ signal: AbortSignal.timeout(1) }))
  for await (const batch of file.batches()) batch.at(-1)?.byteLength.toFixed()
  for await (const row of iterateRows(await slim.openParquet(url))) Object.keys(row)
  // @ts-expect-error
  await readParquet(url, { colums: [] })
  // @ts-expect-error
  await slim.readParquet(42)
  await worker.readParquet(url, { ...options, workers: 2 })
  // @ts-expect-error
  await readParquet(url, { workers: 2 })
  return [ipc, reply, ...(await readRows(file))]
}

export async function readSources(response: Response, blob: Blob): Promise<unknown> {
  const told: ByteSource = {
    byteLength: 1,
    slice: async (_start, _end, { signal }) => (await fetch('', { signal })).arrayBuffer(),
  }
  const blobLike: ByteSource = {
    byteLength: blob.size,
    slice: (start, end, type?: string) => blob.slice(start, end, type).arrayBuffer(),
  }
  await told.slice(0, 1)
  return [response, blob.stream(), told, blobLike].map((source) => readParquet(source))
}

export async function readDataset(entries: Entry[]): Promise<unknown> {
  using dataset = await openDataset(['a.parquet', ...entries], { schema: 'union', workers: 2 })
  // @ts-expect-error
  await dataset.read({ rowGroups: [0] })
  const { files } = await dataset.explain({ ...options, fileName: 'file' })
  return [files[0]?.prunedBy, await readRows(dataset, { fileName: 'file' })]
}

export function isDamage(error: unknown): boolean {
  return error instanceof ParquetError && error.code === 'CORRUPT'
}
