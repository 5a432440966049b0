// A query as JavaScript.
import { findColumns } from '../model/columns'
import { type Field, holds, isEncoded } from '../model/fields'
import type { Source } from '../model/source'
import type { Query } from './query'
import { writeValue } from './write-value'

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
  { schema, files, isDecrypted }: { schema: Field[]; files?: string[]; isDecrypted: boolean },
  { binary, ...query }: Query,
): string {
  // In Arrow, `binaryAsString` would also turn the bytes of a geometry or a Variant into text.
  const isText =
    binary === 'text' &&
    !findColumns(schema, query.columns).some((index) => holds(schema[index] as Field, isEncoded))
  const read = isText ? { ...query, binaryAsString: true, invalidUtf8: 'replace' } : query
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
