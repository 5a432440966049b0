import type { Field } from '../../base/types.js'
import { toJson } from '../../values/format-json.js'
import { formatTable } from '../terminal/table.js'

const HEADINGS = ['column', 'type', 'nullable', 'parquet'].map((name) => ({ name }))

export function describeSchema(
  schema: Field[],
  isJson: boolean,
  room: number | undefined,
): string[] {
  if (isJson) return [`${toJson(schema)}\n`]
  return [formatTable(HEADINGS, listFields(schema, ''), room)]
}

function listFields(fields: Field[], indent: string): string[][] {
  return fields.flatMap(({ name, type, nullable, physicalType, logicalType, children }) => {
    const stored = [physicalType, logicalType].filter(Boolean).join(' ') || 'group'
    const row = [indent + name, type, nullable ? 'yes' : 'no', stored]
    return [row, ...listFields(children, `${indent}  `)]
  })
}
