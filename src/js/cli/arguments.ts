import { extname } from 'node:path'
import { parseArgs } from 'node:util'
import { describeCause, quote } from '../base/describe.js'
import { hintNearest } from '../base/hint.js'
import type { OpenOptions } from '../base/types.js'
import type { DatasetOptions } from '../dataset/types.js'
import { UsageError } from './failure.js'
import { parseBox } from './geometry.js'

export type Format = 'arrow' | 'csv' | 'geojson' | 'jsonl' | 'table' | 'vertical'

/** The options that choose rows and columns, as far as they can be read without the file. */
export interface Selection {
  columns: string[] | undefined
  filter: string | undefined
  where: string[]
  bbox: number[] | undefined
  geometry: string | undefined
  take: number[] | undefined
  orderBy: string[] | undefined
  rowNumber: string | undefined
  fileName: string | undefined
  offset: number | undefined
  limit: number | undefined
  replacesInvalidUtf8: boolean
}

export interface Request {
  command: keyof typeof COMMANDS
  /** Each is a path, a folder, a glob, a URL, or `-` for standard input. */
  sources: string[]
  open: OpenOptions
  /** Set if an option makes a dataset of even one file. */
  dataset: DatasetOptions | undefined
  keyFile: string | undefined
  /** A path, or `-` for standard output. */
  output: string
  selection: Selection
  format: Format
  guardsFormulas: boolean
  isJson: boolean
  isTypeScript: boolean
}

const OPTIONS = {
  columns: { type: 'string', short: 'c', multiple: true },
  filter: { type: 'string', multiple: true },
  where: { type: 'string', short: 'w', multiple: true },
  bbox: { type: 'string' },
  geometry: { type: 'string' },
  take: { type: 'string', multiple: true },
  'order-by': { type: 'string', multiple: true },
  'row-number': { type: 'string' },
  'file-name': { type: 'string' },
  offset: { type: 'string' },
  limit: { type: 'string', short: 'n' },
  'replace-invalid-utf8': { type: 'boolean' },
  format: { type: 'string' },
  'no-formula-guard': { type: 'boolean' },
  vertical: { type: 'boolean' },
  json: { type: 'boolean' },
  ts: { type: 'boolean' },
  timeout: { type: 'string' },
  'no-check-version': { type: 'boolean' },
  'key-file': { type: 'string' },
  union: { type: 'boolean' },
  'no-partitioning': { type: 'boolean' },
  endpoint: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
} as const

const OF_DATASETS = ['union', 'no-partitioning', 'endpoint']
const OPENING = ['timeout', 'no-check-version', 'key-file', ...OF_DATASETS]
const FILTERING = ['take', 'filter', 'where', 'bbox']
const SELECTING = [...FILTERING, 'columns', 'order-by', 'row-number', 'file-name', 'limit']
const WRITING = [...SELECTING, 'replace-invalid-utf8', 'geometry', 'format', 'no-formula-guard']
const COMMANDS = {
  schema: { operands: ['FILE'], options: ['json', 'ts'] },
  meta: { operands: ['FILE'], options: ['json'] },
  count: { operands: ['FILE'], options: FILTERING },
  head: { operands: ['FILE'], options: [...WRITING, 'offset', 'vertical'] },
  tail: { operands: ['FILE'], options: [...WRITING, 'vertical'] },
  cat: { operands: ['FILE'], options: [...WRITING, 'offset', 'vertical'] },
  convert: { operands: ['FILE', 'OUTPUT'], options: [...WRITING, 'offset'] },
  explain: { operands: ['FILE'], options: [...SELECTING, 'offset', 'json'] },
}

/** Not .arrow or .feather, whose readers expect the IPC file format and not a stream. */
const FORMAT_BY_EXTENSION = new Map<string, Format>([
  ['.arrows', 'arrow'],
  ['.csv', 'csv'],
  ['.geojson', 'geojson'],
  ['.jsonl', 'jsonl'],
  ['.ndjson', 'jsonl'],
])
const DEFAULT_LIMITS: Record<string, number> = { head: 10, tail: 10 }

export function parseArguments(args: string[]): Request | 'help' | 'version' {
  const { values, positionals } = tokenize(args)
  const [name, ...operands] = positionals
  if (values.help || name === 'help') return 'help'
  if (values.version) return 'version'
  const command = checkCommand(name, operands, Object.keys(values))
  const output = (command === 'convert' && operands.pop()) || '-'
  // A glob that the shell has expanded, and no OUTPUT after it.
  if (operands.length > 1 && /\.parquet$/i.test(output))
    throw new UsageError(`OUTPUT is ${quote(output)}, which looks like an input. Add an OUTPUT.`)
  const isDataset = [...OF_DATASETS, 'file-name'].some((option) => option in values)
  const dataset: DatasetOptions = {
    schema: values.union ? 'union' : 'first',
    partitioning: !values['no-partitioning'] && 'hive',
    endpoint: values.endpoint,
  }
  if (values.vertical && values.format)
    throw new UsageError('Give --vertical or --format, not both.')
  if (values.ts && values.json) throw new UsageError('Give --ts or --json, not both.')
  if (values.filter && values.filter.length > 1)
    throw new UsageError('Give --filter once. Several keys in one filter mean AND.')
  return {
    command,
    sources: operands,
    dataset: isDataset ? dataset : undefined,
    open: {
      timeout: parseCount('--timeout', values.timeout, 1),
      checkVersion: !values['no-check-version'],
    },
    keyFile: values['key-file'],
    output,
    selection: {
      columns: values.columns,
      filter: values.filter?.[0],
      where: values.where ?? [],
      bbox: values.bbox === undefined ? undefined : parseBox(values.bbox),
      geometry: values.geometry,
      take: values.take?.flatMap(parseTake),
      orderBy: values['order-by'],
      rowNumber: values['row-number'],
      fileName: values['file-name'],
      offset: parseCount('--offset', values.offset),
      limit: parseCount('--limit', values.limit) ?? DEFAULT_LIMITS[command],
      replacesInvalidUtf8: values['replace-invalid-utf8'] ?? false,
    },
    format: values.vertical ? 'vertical' : chooseFormat(command, values.format, output),
    guardsFormulas: !values['no-formula-guard'],
    isJson: values.json ?? false,
    isTypeScript: values.ts ?? false,
  }
}

function tokenize(given: string[]) {
  // Node would take a box that starts with a minus sign for another option.
  const isBox = (at: number): boolean =>
    given[at - 1] === '--bbox' && /^-[\d.I]/.test(given[at] ?? '')
  const args = given.flatMap((arg, at) => (isBox(at + 1) ? [] : isBox(at) ? `--bbox=${arg}` : arg))
  const config = { args, options: OPTIONS, allowPositionals: true } as const
  // Node's own message for an unknown option explains `--`, which is rarely what was meant.
  for (const token of parseArgs({ ...config, strict: false, tokens: true }).tokens) {
    if (token.kind !== 'option' || Object.hasOwn(OPTIONS, token.name)) continue
    const known = Object.keys(OPTIONS).map((option) => `--${option}`)
    const hint = token.name.length > 1 ? hintNearest(token.rawName, known) : ''
    throw new UsageError(`Unknown option ${quote(token.rawName)}.${hint}`)
  }
  try {
    return parseArgs(config)
  } catch (error) {
    throw new UsageError(describeCause(error).replaceAll('\n', ' '))
  }
}

function checkCommand(
  name: string | undefined,
  operands: string[],
  options: string[],
): Request['command'] {
  if (name === undefined || !Object.hasOwn(COMMANDS, name)) {
    const found = name === undefined ? '' : `, found ${quote(name)}`
    throw new UsageError(`Expected a command (${Object.keys(COMMANDS).join(', ')})${found}.`)
  }
  const command = name as Request['command']
  const takes = COMMANDS[command]
  if (operands.length < takes.operands.length || operands.includes(''))
    throw new UsageError(`Expected: marquetry ${command} ${takes.operands.join(' ')} [OPTIONS]`)
  const foreign = options.find((option) => ![...OPENING, ...takes.options].includes(option))
  if (foreign) throw new UsageError(`${command} does not take --${foreign}.`)
  return command
}

function parseCount(option: string, text: string | undefined, least = 0): number | undefined {
  if (text === undefined) return undefined
  const count = Number(text)
  if (/^\d+$/.test(text) && Number.isSafeInteger(count) && count >= least) return count
  throw new UsageError(`${option} must be a whole number, ${least} or more, not ${quote(text)}.`)
}

function parseTake(list: string): number[] {
  return list.split(',').map((text) => parseCount('Each row of --take', text.trim()) as number)
}

function chooseFormat(command: string, given: string | undefined, output: string): Format {
  if (given !== undefined) {
    const known: Format[] = ['csv', 'jsonl', 'geojson']
    if (command === 'convert') known.unshift('arrow')
    const format = known.find((name) => name === given)
    if (format) return format
    throw new UsageError(
      `${command} writes ${known.slice(0, -1).join(', ')} or ${known.at(-1)}, not ${quote(given)}.`,
    )
  }
  if (command !== 'convert') return command === 'cat' ? 'jsonl' : 'table'
  const format = FORMAT_BY_EXTENSION.get(extname(output).toLowerCase())
  if (format) return format
  throw new UsageError(
    `Cannot tell a format from ${quote(output)}. End the name with .arrows (an Arrow IPC stream), .csv, .jsonl or .geojson, or give --format.`,
  )
}
