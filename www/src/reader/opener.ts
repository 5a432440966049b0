// From the viewer's source to the library's files and datasets, all of them metered.
import { type Decryption, openParquet, type ParquetFile } from 'marquetry'
import type { Dataset, DatasetFile } from 'marquetry/dataset'
import { fail } from '../model/problem'
import { isDataset, type LocalFile, type Source } from '../model/source'
import type { Meter } from './meter'

export type Data = ParquetFile | Dataset

/** One file of a table, for the map. */
export interface Member {
  file: ParquetFile
  /** In the meter. */
  name: string
  /** The file with its partition keys, so that it takes the table's filters. */
  openAlone(): Promise<Data>
}

/** Someone is watching, and can try again, so a server that hangs is given up on after 20 s. */
const RETRY_OPTIONS = { timeout: 10_000, retries: 1 }
const PARQUET_NAME = /\.(parquet|parq|pq)(\.[^/]*)?$/i
/** Hive's files have no extension. The others tell the library of a table format, or it skips them. */
const FOR_LISTING = /(^|\/)[^/.]*$|\/[._]|\.metadata\.json/

export class Opener {
  constructor(
    private readonly source: Source,
    private readonly meter: Meter,
  ) {}

  /** That of a source which is one file. */
  get name(): string {
    return 'url' in this.source ? this.source.url : (this.source.files[0]?.path ?? '')
  }

  async open(decryption?: Decryption): Promise<Data> {
    const { source, meter } = this
    if (!isDataset(source)) {
      const place = 'url' in source ? source.url : meter.watchFile(source.files[0] as LocalFile)
      return openParquet(place, {
        ...RETRY_OPTIONS,
        fetch: meter.watchFetch(this.name),
        decryption,
      })
    }
    const { openDataset } = await import('marquetry/dataset')
    const options = { ...RETRY_OPTIONS, fetch: meter.watchFetch(), decryption }
    if ('url' in source) return openDataset(source.url, { ...options, endpoint: source.endpoint })
    const files = chooseFiles(source.files).map((file) => meter.watchFile(file))
    // On a disk, reading every footer costs little.
    return openDataset(files, { ...options, schema: 'union' })
  }

  async openMember({ path, partition }: DatasetFile, decryption?: Decryption): Promise<Member> {
    const { source, meter } = this
    const { openDataset } = await import('marquetry/dataset')
    const place =
      'url' in source
        ? await findUrl(path, source.endpoint)
        : meter.watchFile(chooseFiles(source.files).find((file) => file.path === path) as LocalFile)
    const options = { ...RETRY_OPTIONS, fetch: meter.watchFetch(), decryption }
    return {
      file: await openParquet(place, options),
      name: typeof place === 'string' ? place : path,
      openAlone: () => openDataset([{ source: place, partition }], options),
    }
  }
}

/** Sorted, and without a README or the like. Loose files get a folder, so that they are listed too. */
function chooseFiles(given: LocalFile[]): LocalFile[] {
  if (!given.length) fail('NO_FILES', 'The folder is empty.')
  const folder = given.every(({ path }) => path.includes('/')) ? '' : './'
  const files = given.map(({ file, path }) => ({ file, path: folder + path }))
  const isNamed = files.some(({ path }) => PARQUET_NAME.test(path))
  return files
    .filter(({ path }) => !isNamed || PARQUET_NAME.test(path) || FOR_LISTING.test(path))
    .sort((a, b) => (a.path < b.path ? -1 : 1))
}

/** Where the library would fetch an s3://, gs:// or hf:// file from. No request is sent. */
async function findUrl(path: string, endpoint: string | undefined): Promise<string> {
  const { openDataset } = await import('marquetry/dataset')
  const stop = new AbortController()
  return new Promise((resolve, reject) => {
    const fetch = async (url: string): Promise<never> => {
      resolve(url)
      stop.abort()
      throw stop.signal.reason
    }
    openDataset([path], { endpoint, fetch, signal: stop.signal }).catch(reject)
  })
}
