// A value as JavaScript source.

const LINE_LENGTH = 80

/** Unlike JSON, it tells any two filters apart, so it also serves as their key. */
export function writeValue(value: unknown, indent = '', room = LINE_LENGTH): string {
  if (typeof value === 'string') return writeString(value)
  if (typeof value === 'symbol') return String(value.description)
  if (typeof value === 'bigint') return `${value}n`
  if (typeof value !== 'object' || value === null) return String(value)
  if (value instanceof Uint8Array) return `Uint8Array.of(${value.join(', ')})`
  const inner = `${indent}  `
  const isList = Array.isArray(value)
  const items = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => (isList ? '' : `${writeKey(key)}: `) + writeValue(item, inner))
  const [open, close] = isList ? '[]' : '{}'
  const line = items.join(', ')
  if (line.includes('\n') || (line && inner.length + line.length > room))
    return `${open}\n${items.map((item) => `${inner}${item},\n`).join('')}${indent}${close}`
  return isList || !line ? open + line + close : `{ ${line} }`
}

function writeKey(key: string): string {
  // Without brackets, this one would set the prototype.
  if (key === '__proto__') return `['${key}']`
  return /^[a-z_$][\w$]*$/i.test(key) ? key : writeString(key)
}

function writeString(text: string): string {
  const json = JSON.stringify(text)
  return /['"]/.test(text) ? json : `'${json.slice(1, -1)}'`
}
