// Checks `take` and `orderBy` against a file.

import { checkOptions, flag, type Rules, rejectValue } from '../../base/check.js'
import { classOf, quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import type { ReadOptions, SortKey } from '../../base/types.js'
import type { ColumnTree } from '../footer/columns.js'

type KeyObject = Exclude<SortKey, string>

const KEY_RULES: Rules<KeyObject> = { column() {}, descending: flag, nullsFirst: flag }

export function checkTake({ take = [], rowGroups }: ReadOptions, numRows: number): Float64Array {
  if (rowGroups) {
    throw new ParquetError(
      'INVALID_OPTION',
      'Give take or rowGroups, not both: take counts the rows of the whole file.',
    )
  }
  const rows = new Float64Array(take.length)
  for (let at = 0; at < rows.length; at++) {
    const given = take[at]
    const row = typeof given === 'bigint' ? Number(given) : (given as number)
    if (!Number.isInteger(row) || row < 0 || row >= numRows)
      rejectValue(
        `take[${at}]`,
        `a whole number from 0 up to, and not including, ${numRows}`,
        given,
      )
    rows[at] = row
  }
  return rows
}

/** For each key, its field's id times 4, plus 2 if it is descending and 1 if its nulls go first. */
export function encodeOrder(
  orderBy: unknown,
  footer: { schema(): { columns: ColumnTree } },
): number[] {
  const isList = Array.isArray(orderBy)
  return Array.from(isList ? orderBy : [orderBy]).flatMap((given, at) => {
    const name = isList ? `orderBy[${at}]` : 'orderBy'
    const key =
      classOf(given) === 'Object' ? checkOptions(given, KEY_RULES, name) : { column: given }
    const { column: path, descending, nullsFirst } = key as KeyObject
    if (typeof path !== 'string')
      rejectValue(
        name,
        "a column's name, or an object like { column: 'fare', descending: true }",
        given,
      )
    const column = footer.schema().columns.findOne(path, 'orderBy')
    if (column.list || column.physicalType === undefined) {
      throw new ParquetError(
        'INVALID_OPTION',
        `Cannot sort by ${quote(path)}: lists, maps, what lies inside them and structs have no order. Name a plain column, or a field of a struct.`,
        { column: path },
      )
    }
    // Its rows are all equal.
    if (column.dataType.kind === 'null') return []
    return 4 * column.id + (descending ? 2 : 0) + (nullsFirst ? 1 : 0)
  })
}
