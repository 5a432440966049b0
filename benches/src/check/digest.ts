// A digest does not depend on how rows are cut into batches, or on whether they come as Arrow
// buffers or as JavaScript values, so that every reader can be held against pyarrow.
import { tableFromIPC } from '@uwdata/flechette'
import type { Part } from '../task.js'
import { createHasher, type RowHasher } from './arrow.js'
import { hashBytes, hashValue, mix } from './hash.js'

/** By column name. */
export type Digest = Record<string, { rows: number; hash: number }>

export function digestParts(parts: Part[]): Digest {
  const digest: Digest = {}
  const stream: Uint8Array[] = []
  for (const part of parts) {
    if ('stream' in part) stream.push(part.stream)
    else if ('table' in part) addTable(digest, part.table)
    else if ('page' in part)
      addRows(digest, 'page', 1, () => hashBytes(part.page, 0, part.page.length))
    else {
      const { column, values } = part
      addRows(digest, column, values.length, (row) => hashValue(values[row]))
    }
  }
  if (stream.length > 0) addTable(digest, stream)
  return digest
}

/** The first way in which a digest is not the expected one. */
export function findDifference(found: Digest, expected: Digest): string | undefined {
  for (const name of Object.keys({ ...expected, ...found })) {
    const [ours, theirs] = [found[name], expected[name]]
    if (!ours) return `column ${name} is missing`
    if (!theirs) return `column ${name} is extra`
    if (ours.rows !== theirs.rows) return `column ${name} has ${ours.rows} rows for ${theirs.rows}`
    if (ours.hash !== theirs.hash) return `column ${name} has other values`
  }
  return undefined
}

function addTable(digest: Digest, messages: Uint8Array[]): void {
  const table = tableFromIPC(messages, { useBigInt: true, useBigIntTimestamp: true })
  table.schema.fields.forEach(({ name }, index) => {
    digest[name] ??= { rows: 0, hash: 0 }
    for (const batch of table.getChildAt(index).data) {
      addRows(digest, name, batch.length, createHasher(batch))
    }
  })
}

function addRows(digest: Digest, column: string, count: number, hashRow: RowHasher): void {
  let { rows, hash } = digest[column] ?? { rows: 0, hash: 0 }
  for (let row = 0; row < count; row++) hash = mix(hash, hashRow(row))
  digest[column] = { rows: rows + count, hash }
}
