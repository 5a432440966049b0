// Settles a dataset's schema, from its first file or from all of them.

import type { Metadata, SchemaField } from '../../base/types.js'
import { type Column, ColumnTree, toPublicField } from '../../file/footer/columns.js'
import type { Footer } from '../../file/footer/footer.js'
import { listLeaves } from '../../file/parts/dictionaries.js'
import { listDictionaries } from '../arrow/writer.js'
import { type DataFile, type GivenKeys, inFile } from '../files/data-file.js'
import type { OpenFiles, Opening } from '../files/open-files.js'
import { describeScan, translateTypes } from '../read/describe.js'
import type { Dataset, DatasetOptions } from '../types.js'
import { finishWork } from '../work.js'
import { type DatasetField, listFileFields, numberFields, type Schema } from './fields.js'
import { generalizeGeoKey } from './geometry.js'
import { mergeFields } from './merge.js'
import { resolvePartitions } from './partitions.js'

/** They describe one file's columns, and its index. */
const KEYS_OF_ONE_FILE = ['ARROW:schema', 'pandas']

export async function resolveSchema(
  files: DataFile[],
  given: GivenKeys[],
  openFiles: OpenFiles,
  options: DatasetOptions,
  opening: Opening,
): Promise<{ schema: Schema; metadata: Dataset['metadata'] }> {
  const { signal } = opening
  const isUnion = options.schema === 'union'
  const keyNames = new Set(given.flatMap(({ values }) => [...values.keys()]))
  /** No read looks at a file's own column where its path has the key. */
  const overridden: DatasetField[] = []
  let own: DatasetField[] = []
  let first: Metadata | undefined
  const opened = openFiles.openInOrder(isUnion ? files : files.slice(0, 1), opening, false)
  for await (const [file, { footer }] of opened) {
    try {
      first ??= footer.metadata()
      const fields = await listOrderedFields(footer, file.path)
      for (const field of fields)
        if (keyNames.has(field.name) && !overridden.some(({ name }) => name === field.name))
          overridden.push(field)
      own = mergeFields(
        own,
        fields.filter(({ name }) => !keyNames.has(name)),
      )
    } catch (error) {
      throw inFile(error, file)
    }
  }
  const keys = await finishWork(
    resolvePartitions(files, given, overridden, options.partitioning),
    signal,
  )
  const fields = numberFields([...own, ...keys])
  const columns = new ColumnTree(fields)
  const geometries: Column[] = []
  const note = (field: DatasetField): void => {
    const column = columns.byId[field.id] as Column
    if (field.geometryFacts)
      geometries.push(Object.assign(column, { geometry: field.geometryFacts }))
    field.children.forEach(note)
  }
  fields.forEach(note)
  const { createdBy, keyValue } = first as Metadata
  const shared = [...keyValue].filter(([key]) => !KEYS_OF_ONE_FILE.includes(key))
  const isComplete = isUnion || files.length === 1
  const mayBeColumn = (name: string): boolean =>
    !isComplete || overridden.some((field) => field.name === name)
  const schema = {
    fields,
    columns,
    geometries,
    keys: new Map(keys.map(({ name }) => [name, mayBeColumn(name)])),
    metadata: new Map(
      shared.map(([key, value]) => [
        key,
        (key === 'geo' && value ? generalizeGeoKey(value) : value) ?? '',
      ]),
    ),
    isComplete,
  }
  return { schema, metadata: { ...(createdBy && { createdBy }), keyValue } }
}

/** Only a scan tells whether a dictionary is ordered. */
async function listOrderedFields(footer: Footer, path: string): Promise<DatasetField[]> {
  const fields = listFileFields(footer, path)
  const dictionaries = listDictionaries(fields)
  if (dictionaries.length === 0) return fields
  const options = {
    ...(await finishWork(translateTypes(footer, {}))),
    columns: dictionaries.map(({ id }) => id),
  }
  const ordered = listLeaves(describeScan(footer, options)).filter(({ isOrdered }) => isOrdered)
  for (const field of dictionaries) field.isOrdered = ordered.some(({ id }) => id === field.id)
  return fields
}

/** A copy for the user. A geometry's box is that of one file, and so are its types unless all were seen. */
export function describeSchema({ fields, isComplete }: Schema): SchemaField[] {
  const describe = (field: DatasetField): SchemaField => {
    const { name, dataType, nullable, physicalType, logicalType, metadata, geometry } = field
    const { bbox: _, ...shared } = geometry ?? {}
    return {
      ...toPublicField({
        id: 0,
        name,
        dataType,
        nullable,
        metadata: new Map(metadata),
        children: [],
      }),
      ...(physicalType && { physicalType }),
      ...(logicalType && { logicalType }),
      ...(geometry && {
        geometry: { ...(shared as typeof geometry), types: isComplete ? [...geometry.types] : [] },
      }),
      children: field.children.map(describe),
    }
  }
  return fields.map(describe)
}
