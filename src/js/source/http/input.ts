import { describeUrl } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import type { OpenOptions } from '../../base/types.js'
import type { Input } from '../input.js'
import type { Limiter } from '../limiter.js'
import { Client } from './client.js'
import { RemoteFile } from './remote-file.js'
import { readTail } from './tail.js'

export function openUrl(location: URL | string, options: OpenOptions, limiter: Limiter): Input {
  const client = new Client(parseUrl(location, options), options, limiter)
  const file = new RemoteFile(client.name, options)
  return {
    get byteLength() {
      return file.version.byteLength
    },
    get isSlow() {
      return !file.whole
    },
    get isDownloaded() {
      return file.whole !== undefined
    },
    read: (start, end, context) =>
      file.whole
        ? file.slice(file.whole, start, end)
        : client.withSlot(context, (send) => file.read(start, end, send)),
    readTail: (length, context) => client.withSlot(context, (send) => readTail(file, length, send)),
  }
}

function parseUrl(location: URL | string, { fetch }: OpenOptions): URL {
  let url: URL | undefined
  try {
    url = new URL(location, globalThis.document?.baseURI ?? globalThis.location?.href)
  } catch {
    // Its message would repeat the whole text.
  }
  if (url && (fetch || !/^(s3a?|gs|az|abfss?|hf|hdfs|ftp):$/.test(url.protocol))) return url
  throw new ParquetError(
    'INVALID_OPTION',
    `${describeUrl(location)} is not a URL that fetch can read. Use an https: address, or pass your own fetch.`,
  )
}
