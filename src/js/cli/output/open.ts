import { fstatSync, statSync } from 'node:fs'
import { UsageError } from '../failure.js'
import { STANDARD_INPUT } from '../input.js'
import type { Destination } from './destination.js'
import { FileOutput } from './file.js'
import { openStandardOutput } from './standard.js'

const STANDARD_OUTPUT = 1

/** `output` is a path or `-`. `sources` will be read, and so must not be written. */
export function refuseInputs(output: string, sources: string[]): void {
  const target = identifyOutput(output)
  const isTarget = (source: string): boolean => {
    // Standard input and output may well be one terminal or socket.
    const input = source !== '-' ? source : fstatSync(STANDARD_INPUT).isFile() && STANDARD_INPUT
    return input !== false && target === identify(input)
  }
  if (target !== undefined && sources.some(isTarget))
    throw new UsageError('The output is the input file. Write to another.')
}

export function openDestination(output: string): Destination {
  const target = identifyOutput(output)
  // /dev/stdout may stand for a file that the shell has opened, which a rename would pull away.
  const isStandard =
    output === '-' || (target !== undefined && target === identify(STANDARD_OUTPUT))
  return isStandard ? openStandardOutput() : new FileOutput(output)
}

function identifyOutput(output: string): string | undefined {
  return identify(output === '-' ? STANDARD_OUTPUT : output)
}

/** The same for every name of a file, links included. */
function identify(file: string | number): string | undefined {
  try {
    const { dev, ino } =
      typeof file === 'number'
        ? fstatSync(file, { bigint: true })
        : statSync(/^file:/i.test(file) ? new URL(file) : file, { bigint: true })
    // Some file systems have no inode numbers.
    return ino === 0n ? undefined : `${dev}:${ino}`
  } catch {
    // A URL, or nothing yet. Opening it reports any other fault.
    return undefined
  }
}
