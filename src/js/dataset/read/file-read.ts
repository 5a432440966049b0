// What one open file gives to a read: the options of its scans, and how their vectors become the
// dataset's.

import type { Work } from '../../base/clock.js'
import type { WasmOutputField, WasmReadOptions } from '../../engine/bindings.js'
import { fromBytes } from '../../file/filter/literal.js'
import type { Scalar } from '../../file/filter/scalar.js'
import { listLeaves } from '../../file/parts/dictionaries.js'
import type { FileContext } from '../../file/scan/start.js'
import { DEFAULT_BATCH_SIZE, LARGEST_BATCH_SIZE } from '../../file/scan/translate.js'
import { NANOSECONDS } from '../../values/units.js'
import type { Vector } from '../../values/vectors.js'
import { createNulls, createVector, measureNull, repeat } from '../arrow/build.js'
import { castScalar } from '../arrow/cast.js'
import { type Conform, listSources, planConform } from '../arrow/conform.js'
import { numberReader, writeNumbers } from '../arrow/numbers.js'
import type { DataFile } from '../files/data-file.js'
import { countDeletedBefore } from '../files/deletions.js'
import { bindFilter, encodeOnce } from '../filter/bind.js'
import { findConstant } from '../filter/prune.js'
import { type DatasetField, listFileFields, type Schema } from '../schema/fields.js'
import { type FindField, matchFields } from '../schema/match.js'
import type { Selection } from './context.js'
import { describeScan, translateTypes } from './describe.js'
import { FILE_NAME, type Projection, ROW_NUMBER } from './query.js'

/** For the nulls and constants that a batch gains, which its scan does not know of. */
const ADDED_BYTES = 8 * 2 ** 20

export interface FileRead {
  file: DataFile
  options: WasmReadOptions
  /** Of the scans. With `rowNumber`, the last has the positions in the file. */
  fields: WasmOutputField[]
  conform(vectors: Vector[], rows: number): Vector[]
}

/** Gives nothing if the columns that the file lacks rule out all its rows. `firstRow` is for `rowNumber`. */
export function* planFileRead(
  schema: Schema,
  projection: Projection,
  { file, filter: residual }: Selection,
  { footer, limits }: FileContext,
  firstRow: number,
): Work<FileRead | undefined> {
  const { fields: targets, options: given, order } = projection
  const constantOf = (field: Pick<DatasetField, 'id' | 'name'>): Scalar | null | undefined =>
    field.id === FILE_NAME ? fromBytes(file.path) : findConstant(field, file, schema)
  const own = schema.fields.filter((field) => constantOf(field) === undefined)
  const find = matchFields(own, listFileFields(footer, file.path))
  const filter = bindFilter(residual, find, footer.schema().columns)
  if (!filter) return undefined

  const leaves = listLeaves(targets)
  const idsOf = (fields: { id: number }[]): number[] =>
    fields.flatMap(({ id }) => find(id)?.id ?? [])
  const addedBytes = leaves.reduce(
    (sum, leaf) => {
      const constant = leaf.dataType.dictionary ? undefined : constantOf(leaf)
      return sum + (typeof constant === 'string' ? constant.length : 0)
    },
    measureAdded(targets, find),
  )
  const fitting = Math.floor(Math.min(ADDED_BYTES, limits.outputBytes / 2) / addedBytes)
  const options: WasmReadOptions = {
    ...(yield* translateTypes(footer, given)),
    columns: targets.flatMap((target) => listSources(target, find)),
    dictionary: idsOf(leaves.filter(({ dataType }) => dataType.dictionary)),
    geometries: projection.geometries
      .flatMap((geometry) => idsOf([geometry]).map((id) => ({ ...geometry, id })))
      .sort((left, right) => left.id - right.id),
    batchSize: Math.max(
      1,
      Math.min(given.batchSize ?? DEFAULT_BATCH_SIZE, LARGEST_BATCH_SIZE, fitting),
    ),
    int96: chooseInt96(leaves, find),
    rowNumber: given.rowNumber,
  }
  const fields = describeScan(footer, options)
  const conforming = { find, replacesInvalidUtf8: options.replaceInvalidUtf8 }
  const conforms = targets.map((target): Conform => {
    if (target.id === ROW_NUMBER) return planRowNumbers(target, file, firstRow)
    const constant = constantOf(target)
    if (constant === undefined) return planConform(target, fields, conforming)
    if (constant === null) return (_, rows) => createNulls(target, rows)
    const single = castScalar(constant, target)
    return (_, rows) => repeat(single, target.dataType, rows)
  })

  if (filter !== true) Object.assign(options, yield* encodeOnce(filter, projection))
  const orderBy = order?.keys.flatMap(({ column, flags }) =>
    idsOf([column]).map((id) => 4 * id + flags),
  )
  if (orderBy?.length) options.orderBy = orderBy
  yield* footer.decryptor?.prepare?.(options) ?? []
  return {
    file,
    options,
    fields,
    conform: (vectors, rows) => conforms.map((it) => it(vectors, rows)),
  }
}

/** For each row. Inside a list it is a guess. */
function measureAdded(targets: DatasetField[], find: FindField): number {
  const measure = (it: DatasetField): number =>
    find(it.id) ? measureAdded(it.children, find) : measureNull(it)
  return targets.reduce((sum, target) => sum + measure(target), 0)
}

/** The finest unit that any of the file's INT96 columns is wanted in. */
function chooseInt96(leaves: DatasetField[], find: FindField): WasmReadOptions['int96'] {
  const steps = leaves.flatMap(({ id, dataType }) =>
    find(id)?.physicalType === 'INT96' && 'unit' in dataType ? NANOSECONDS[dataType.unit] : [],
  )
  return (['ns', 'us', 'ms'] as const).find((unit) => steps.includes(NANOSECONDS[unit])) ?? 'us'
}

function planRowNumbers(
  { dataType }: DatasetField,
  { deletedRows }: DataFile,
  firstRow: number,
): Conform {
  return (vectors, rows) => {
    const read = numberReader(dataType, (vectors.at(-1) as Vector).data)
    const data = writeNumbers(dataType, rows, (slot) => {
      const row = Number(read(slot))
      return firstRow + row - countDeletedBefore(deletedRows, row)
    })
    return createVector(rows, { data })
  }
}
