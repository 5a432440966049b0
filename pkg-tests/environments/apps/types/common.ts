import { init, openParquet, ParquetError, type ReadOptions, readParquet } from 'marquetry'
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

export function isDamage(error: unknown): boolean {
  return error instanceof ParquetError && error.code === 'CORRUPT'
}
