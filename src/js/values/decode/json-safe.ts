// The forms of `values: 'json'`, which JSON.stringify and JSON.parse leave as they are.

import { formatBytes } from '../format.js'
import type { Row } from '../shapes.js'
import type { Context } from './decoder.js'

/** JSON has no NaN, infinity or -0, and no bytes. A parsed document is changed in place. */
export function toJsonSafe(value: unknown, context: Context): unknown {
  if (!isContainer(value)) return convertLeaf(value, context)
  // Not recursive, since a JSON column may nest deeper than the stack.
  const pending = [value]
  for (let parent = pending.pop(); parent; parent = pending.pop()) {
    for (const key of Object.keys(parent)) {
      const item = parent[key]
      if (isContainer(item)) pending.push(item)
      else parent[key] = convertLeaf(item, context)
    }
  }
  return value
}

function isContainer(value: unknown): value is Row {
  return typeof value === 'object' && value !== null && !(value instanceof Uint8Array)
}

function convertLeaf(value: unknown, { budget }: Context): unknown {
  if (typeof value === 'number') return Number.isFinite(value) ? value || 0 : String(value)
  if (!(value instanceof Uint8Array)) return value
  budget.spend(value.length)
  return formatBytes(value)
}
