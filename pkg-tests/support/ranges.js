import assert from 'node:assert/strict'
import { describeFile } from './oracle.js'

/** What opening a file may read from its end without knowing the footer's size. */
const TAIL_BYTES = 64 * 1024
/** Old writers understate a chunk's size, so a reader may go a little past it. */
const OVERRUN_BYTES = 100

/** Fails unless the ranges hold the file's tail and one column's chunks, once, and no more. */
export async function assertOnlyColumnWasRead(ranges, path, column) {
  const { byteLength, rowGroups } = await describeFile(path)
  const chunks = rowGroups.map((group) => group.columns.find((chunk) => chunk.path === column))
  const allowed = [
    [byteLength - TAIL_BYTES, byteLength],
    ...chunks.map(({ offset, compressedSize }) => [
      offset,
      offset + compressedSize + OVERRUN_BYTES,
    ]),
  ]
  for (const [start, end] of ranges) {
    const isAllowed = allowed.some(([from, to]) => from <= start && end <= to)
    assert.ok(isAllowed, `Bytes ${start} to ${end} are in neither the footer nor "${column}".`)
  }
  const total = (list) => list.reduce((sum, [start, end]) => sum + end - start, 0)
  const needed = chunks.reduce((sum, chunk) => sum + chunk.compressedSize, 0)
  assert.ok(total(ranges) >= needed, 'Some reads went unrecorded.')
  assert.ok(total(ranges) <= total(allowed), `Read ${total(ranges)} bytes for ${needed}.`)
}
