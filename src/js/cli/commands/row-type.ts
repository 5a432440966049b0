// schema --ts: the type of the values in docs/rows.md, under the default options.

import { type ColumnBatch, type Readable, scanColumns } from '../../rows/scan.js'
import { distinctKeys } from '../../values/decode/objects.js'
import type { OutputField } from '../../values/fields.js'
import { escapeControls } from '../terminal/escape.js'

const BY_EXTENSION = {
  interval: 'Uint8Array',
  json: 'unknown',
  variant: 'unknown',
  uuid: 'string',
  geometry: '{ type: string; coordinates?: unknown[]; geometries?: unknown[] }',
}

export async function describeRowType(file: Readable): Promise<string> {
  const batches = scanColumns(file, { limit: 0 })
  const { fields } = (await batches.next()).value as ColumnBatch
  await batches.return(undefined)
  return `export type Row = ${objectType(fields, '')}\n`
}

function objectType(fields: OutputField[], indent: string): string {
  const lines = distinctKeys(fields.map(({ name }) => name)).map((key, at) => {
    const name = /^[a-z_$][\w$]*$/i.test(key) ? key : escapeControls(JSON.stringify(key))
    return `${indent}  ${name}: ${fieldType(fields[at] as OutputField, `${indent}  `)}\n`
  })
  return `{\n${lines.join('')}${indent}}`
}

function fieldType(field: OutputField, indent: string): string {
  const type = validType(field, indent)
  return field.nullable && type !== 'unknown' && type !== 'null' ? `${type} | null` : type
}

function validType({ dataType: type, extension, children }: OutputField, indent: string): string {
  if (extension) return BY_EXTENSION[extension]
  const list = (fields: OutputField[] = []): string =>
    fields.map((field) => fieldType(field, indent)).join(', ')
  switch (type.kind) {
    case 'null':
      return 'null'
    case 'bool':
      return 'boolean'
    case 'int':
      return type.bitWidth === 64 ? 'bigint' : 'number'
    case 'float':
      return 'number'
    case 'utf8':
    case 'decimal':
      return 'string'
    case 'binary':
    case 'fixedSizeBinary':
      return 'Uint8Array'
    case 'date':
    case 'timestamp':
      return 'Date'
    case 'time':
    case 'duration':
      return 'bigint'
    case 'list':
    case 'fixedSizeList':
      return `Array<${list(children)}>`
    case 'map':
      return `Map<${list(children[0]?.children)}>`
    case 'struct':
      return objectType(children, indent)
  }
}
