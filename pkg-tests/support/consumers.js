// What apache-arrow and flechette make of an output. It runs in Node and, bundled, in a page.
import * as flechette from '@uwdata/flechette'
import * as arrow from 'apache-arrow'

const BUFFER_NAMES = ['nullBitmap', 'validity', 'valueOffsets', 'offsets', 'values']

/** For each library, how many of its table's buffers are views of `ipc`, and how many are not. */
export function countViews(ipc) {
  const own = new Set([ipc].flat().map(({ buffer }) => buffer))
  const count = (parts) => {
    const buffers = parts.flatMap(listBuffers)
    const views = buffers.filter(({ buffer }) => own.has(buffer)).length
    return { views, copies: buffers.length - views }
  }
  return {
    arrow: count(arrow.tableFromIPC(ipc).data),
    flechette: count(flechette.tableFromIPC(ipc).children.flatMap(({ data }) => data)),
  }
}

function listBuffers(part) {
  return [
    ...BUFFER_NAMES.map((name) => part[name]).filter((buffer) => buffer?.length > 0),
    ...[...(part.children ?? []), ...(part.dictionary?.data ?? [])].flatMap(listBuffers),
  ]
}

/** Each library's way to parse an output and write it again. */
export const reexporters = {
  'apache-arrow': (ipc) => arrow.tableToIPC(arrow.tableFromIPC(ipc), 'file'),
  flechette: (ipc) => flechette.tableToIPC(flechette.tableFromIPC(ipc), { format: 'stream' }),
}
