import { classOf, describeCause } from '../base/describe.js'
import { ParquetError } from '../base/error.js'
import type { Bindings } from '../engine/bindings.js'
import { checkRange } from './byte-source.js'
import type { Input } from './input.js'

export function isBlob(value: unknown): value is Blob {
  const blob = value as Partial<Blob> | null | undefined
  return (
    typeof blob?.size === 'number' &&
    typeof blob.slice === 'function' &&
    (typeof blob.arrayBuffer === 'function' || /^(Blob|File)$/.test(classOf(blob)))
  )
}

export function openBlob(blob: Blob): Input {
  return {
    byteLength: blob.size,
    isSlow: true,
    isLocal: true,
    async read(start, end) {
      try {
        return checkRange(await readBlob(blob.slice(start, end)), start, end)
      } catch (cause) {
        throw explainFailure(cause)
      }
    },
  }
}

/** Many versions of jsdom have only the older way. */
function readBlob(blob: Blob): Promise<unknown> {
  if (blob.arrayBuffer) return blob.arrayBuffer()
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onloadend = () => (reader.error ? reject(reader.error) : resolve(reader.result))
    reader.readAsArrayBuffer(blob)
  })
}

export function openBlobSync(blob: Blob, bindings: Bindings): Input {
  if (!('FileReaderSync' in globalThis)) {
    throw new ParquetError(
      'INVALID_OPTION',
      "readParquetSync() can read a Blob only inside a web worker. Use readParquet(), or pass the Blob's bytes.",
    )
  }
  return {
    byteLength: blob.size,
    read(start, end) {
      try {
        return checkRange(bindings.readBlobRange(blob, start, end), start, end)
      } catch (cause) {
        throw explainFailure(cause)
      }
    },
  }
}

function explainFailure(cause: unknown): ParquetError {
  if (cause instanceof ParquetError) return cause
  // A File is a snapshot, and this is how it reports that the disk no longer matches.
  if ((cause as Partial<Error> | undefined)?.name === 'NotReadableError') {
    return new ParquetError(
      'FILE_CHANGED',
      'The file changed or became unreadable after it was chosen. Choose it again.',
      { cause },
    )
  }
  return new ParquetError(
    'IO',
    `Could not read the Blob (${describeCause(cause)}). Check that it is a file and still exists.`,
    { cause },
  )
}
