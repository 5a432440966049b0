import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { Failure } from '../../scripts/system/log.js'
import { callerFolder } from '../../scripts/system/paths.js'
import { READERS, type Reader } from './readers/names.js'
import { RUNTIMES, type Runtime } from './results.js'
import { resultsFolder } from './setup/folders.js'
import { SUITES } from './suites/index.js'
import { WORKLOADS } from './workloads.js'

export interface Options {
  runtimes: Runtime[]
  suites: string[]
  modes: string[]
  workloads: string[]
  readers: Reader[]
  rounds: number | undefined
  scale: number
  baseline: string | undefined
  out: string
  /** Keeps the other results in `out`. */
  add: boolean
  /** Stops after the set-up. */
  prepare: boolean
}

const SUITE_NAMES = SUITES.map(({ name }) => name)
const MODES = [...new Set(SUITES.flatMap(({ cases }) => cases.map(({ mode }) => mode)))]
const PEERS = READERS.filter((reader) => reader !== 'marquetry' && reader !== 'baseline')
/** Each takes minutes to build. */
const ON_REQUEST: Reader[] = ['arrow-rs', 'scalar']

export const USAGE = `Usage: npm run bench -- [options]
       npm run bench -- docs [DIR]   Puts the results into docs/performance.md.
       npm run bench -- kernels

Lists are separated by commas, and may hold patterns such as 'trips-*'.

  -s, --suite LIST     ${SUITE_NAMES.join(', ')}
  -m, --mode LIST      ${MODES.join(', ')}
  -w, --workload LIST  ${WORKLOADS.join(', ')}
  -r, --reader LIST    Beside marquetry: ${PEERS.join(', ')}.
                       Default: all but ${ON_REQUEST.join(' and ')}, which take minutes to build.
      --runtime LIST   ${RUNTIMES.join(', ')}. Default: node.
  -n, --rounds N       Exactly N for every reader. Default: fewer for slower ones.
      --scale X        The size of the generated workloads. Default: 1.
      --baseline DIR   Adds a copy of an earlier dist/ as a reader.
      --out DIR        For RUNTIME.json, .md and .svg. Default: target/bench/results.
      --add            Adds to the results in that folder, replacing only what is measured again.
      --prepare        Only writes the workloads, builds and reference digests, which are kept.
      --no-build       Measures dist/ as it is.`

/** Undefined if the user asked for help. */
export function parseOptions(args: string[]): Options | undefined {
  const flags = parseFlags(args)
  if (flags.help) return undefined
  const peers = flags.reader
    ? choose('reader', flags.reader, ['marquetry', ...PEERS])
    : PEERS.filter((reader) => !ON_REQUEST.includes(reader))
  const rounds = flags.rounds === undefined ? undefined : parsePositive('rounds', flags.rounds)
  return {
    runtimes: choose('runtime', flags.runtime ?? ['node'], RUNTIMES),
    suites: choose('suite', flags.suite ?? ['*'], SUITE_NAMES),
    modes: choose('mode', flags.mode ?? ['*'], MODES),
    workloads: choose('workload', flags.workload ?? ['*'], WORKLOADS),
    readers: ['marquetry', ...(flags.baseline ? (['baseline'] as const) : []), ...peers],
    rounds: rounds && Math.ceil(rounds),
    scale: parsePositive('scale', flags.scale ?? '1'),
    baseline: flags.baseline && resolve(callerFolder, flags.baseline),
    out: resolve(callerFolder, flags.out ?? resultsFolder),
    add: flags.add ?? false,
    prepare: flags.prepare ?? false,
  }
}

function parseFlags(args: string[]) {
  const options = {
    suite: { type: 'string', multiple: true, short: 's' },
    mode: { type: 'string', multiple: true, short: 'm' },
    workload: { type: 'string', multiple: true, short: 'w' },
    reader: { type: 'string', multiple: true, short: 'r' },
    runtime: { type: 'string', multiple: true },
    rounds: { type: 'string', short: 'n' },
    scale: { type: 'string' },
    baseline: { type: 'string' },
    out: { type: 'string' },
    add: { type: 'boolean' },
    prepare: { type: 'boolean' },
    help: { type: 'boolean', short: 'h' },
  } as const
  try {
    return parseArgs({ args, options }).values
  } catch (error) {
    throw new Failure(`${(error as Error).message}\n\n${USAGE}`)
  }
}

function choose<Name extends string>(
  flag: string,
  lists: string[],
  names: readonly Name[],
): Name[] {
  const chosen = lists
    .flatMap((list) => list.split(','))
    .flatMap((pattern) => {
      const expression = new RegExp(
        `^${pattern.replace(/[^\w*-]/g, '\\$&').replaceAll('*', '.*')}$`,
      )
      const matches = names.filter((name) => expression.test(name))
      if (matches.length > 0) return matches
      throw new Failure(
        `Expected --${flag} to match one of ${names.join(', ')}, found "${pattern}".`,
      )
    })
  return names.filter((name) => chosen.includes(name))
}

function parsePositive(flag: string, text: string): number {
  const value = Number(text)
  if (value > 0 && Number.isFinite(value)) return value
  throw new Failure(`Expected --${flag} to be a positive number, found "${text}".`)
}
