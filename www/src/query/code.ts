// A query as JavaScript.
import type { Source } from '../model/source'
import type { Query } from './query'

const LINE_LENGTH = 80

const KEYS = [
  '// Give the keys here, as bytes.',
  'const decryption = { footerKey: undefined, columnKeys: {} }',
  '',
]
/** Stands for the constant of that name. */
const DECRYPTION = Symbol('decryption')

/** `files` are the paths of a dataset's files. No key is ever written. */
export function writeProgram(
  source: Source,
  { files, isDecrypted }: { files?: string[]; isDecrypted: boolean },
  { binary, ...query }: Query,
): string {
  const read =
    binary === 'text' ? { ...query, binaryAsString: true, invalidUtf8: 'replace' } : query
  const decryption = isDecrypted ? DECRYPTION : undefined
  const keys = isDecrypted ? KEYS : []
  if (!files) {
    const place = 'url' in source ? source.url : source.files[0]?.path
    return joinLines(
      "import { readParquet } from 'marquetry'",
      '',
      ...keys,
      `const ipc = await ${writeCall('readParquet', [place], { ...read, decryption })}`,
    )
  }
  const place = 'url' in source ? source.url : (findGlob(files) ?? files)
  const open = 'url' in source ? { endpoint: source.endpoint } : { schema: 'union' }
  return joinLines(
    "import { openDataset } from 'marquetry/dataset'",
    '',
    ...keys,
    `const dataset = await ${writeCall('openDataset', [place], { ...open, decryption })}`,
    `const ipc = await ${writeCall('dataset.read', [], read)}`,
  )
}

function joinLines(...lines: string[]): string {
  return `${lines.join('\n')}\n`
}

function writeCall(name: string, first: unknown[], options: object): string {
  const written = [...first.map((value) => writeValue(value)), writeValue(options, '', 0)]
  return `${name}(${written.filter((text) => text !== '{}').join(', ')})`
}

/** For all the Parquet files of one folder. */
function findGlob(paths: string[]): string | undefined {
  const [folder] = /^\w[^/*?[{]*\//.exec(paths[0] ?? '') ?? []
  const fits = folder && paths.every((path) => path.startsWith(folder) && path.endsWith('.parquet'))
  return fits ? `${folder}**/*.parquet` : undefined
}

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
