import { createRequire } from 'node:module'
import { ParquetError } from '../base/error.js'
import { parseArguments } from './arguments.js'
import { ClosedPipe, Failure, UsageError } from './failure.js'
import { HELP } from './help.js'
import { openStandardOutput } from './output/standard.js'
import { run } from './run.js'
import { escapeControls, escapeControlsInLines } from './terminal/escape.js'

const EXIT = { success: 0, failure: 1, usage: 2 }

/** Runs a command line, and gives its exit code. */
export async function main(args: string[]): Promise<number> {
  // With standard error closed there is nobody left to tell.
  process.stderr.on('error', () => {})
  try {
    const request = parseArguments(args)
    if (request === 'help') await openStandardOutput().write(HELP)
    else if (request === 'version') await openStandardOutput().write(`${readVersion()}\n`)
    else {
      const warning = await run(request)
      if (warning) complain(warning)
    }
    return EXIT.success
  } catch (error) {
    return error instanceof ClosedPipe ? EXIT.success : report(error)
  }
}

function readVersion(): string {
  return createRequire(import.meta.url)('marquetry/package.json').version
}

function report(error: unknown): number {
  const isOption = error instanceof ParquetError && error.code === 'INVALID_OPTION'
  if (isOption || error instanceof UsageError) {
    complain(`${escapeControls(error.message)}\nSee marquetry --help.`)
    return EXIT.usage
  }
  if (error instanceof ParquetError)
    complain(`${error.code}: ${escapeControls(withFlags(error.message))}`)
  else if (error instanceof Failure) complain(escapeControls(error.message))
  else complain(escapeControlsInLines(String((error as Partial<Error>)?.stack ?? error)))
  return EXIT.failure
}

/** A remedy names an option of the library, which here is a flag. */
function withFlags(message: string): string {
  return message
    .replace("invalidUtf8: 'replace'", '--replace-invalid-utf8')
    .replace(/in the option decryption|as decryption\.footerKey, or from getKey/, 'with --key-file')
    .replace("schema: 'union'", '--union')
    .replace("under schema: 'first'", 'without --union')
    .replace('without decryption', 'without --key-file')
    .replace(/decryption\.(?=aadPrefix|columnKeys)/, "the key file's ")
}

function complain(lines: string): void {
  process.stderr.write(`marquetry: ${lines}\n`)
}
