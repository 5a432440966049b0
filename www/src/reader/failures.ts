import { type Problem, toProblem } from '../model/problem'

export interface Circumstances {
  isLocal: boolean
  isOpening: boolean
}

/** A `fetch` that brought no response, as when CORS forbids it. */
export class NoReply extends Error {}

/**
 * Tells apart the failures that share a code of the library, and need different advice. Only this
 * file looks at the text of a message, where no property tells.
 */
export function classify(error: unknown, circumstances: Circumstances): Problem {
  const problem = { ...toProblem(error), isOpening: circumstances.isOpening }
  if (problem.code === 'IO') return { ...problem, code: classifyIo(error, circumstances) }
  if (problem.code === 'DECRYPTION' && problem.message.includes('prefix that it does not store'))
    return { ...problem, code: 'NO_AAD_PREFIX' }
  if (problem.code !== 'NOT_PARQUET' || circumstances.isLocal) return problem
  return { ...problem, code: Object(error).file === undefined ? 'NOT_RAW' : 'STRAY_FILE' }
}

function classifyIo(error: unknown, { isLocal, isOpening }: Circumstances): string {
  const { status, cause, message } = Object(error)
  if (message.startsWith('No file was found')) return 'NO_FILES'
  if (isLocal) return 'DISK'
  if (status === 401 || status === 403) return 'DENIED'
  if (status === 404 || status === 410) return 'NOT_FOUND'
  if (message.includes(' timed out ')) return 'TIMEOUT'
  // Once a file is open, its server is known to allow CORS.
  if (isOpening) return cause instanceof NoReply ? 'NO_REPLY' : 'IO'
  return status === undefined && cause !== undefined ? 'CONNECTION' : 'IO'
}
