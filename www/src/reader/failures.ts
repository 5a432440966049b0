import { type Problem, toProblem } from '../model/problem'

export interface Circumstances {
  isLocal: boolean
  /** If so, its server is known to allow CORS. */
  isOpen: boolean
}

/** Tells apart the failures that share a code of the library, and need different advice. */
export function classify(error: unknown, circumstances: Circumstances): Problem {
  const problem = toProblem(error)
  if (problem.code === 'IO') return { ...problem, code: classifyIo(error, circumstances) }
  const mayBePage = problem.code === 'NOT_PARQUET' && !circumstances.isLocal
  return mayBePage ? { ...problem, code: 'NOT_RAW' } : problem
}

function classifyIo(error: unknown, { isLocal, isOpen }: Circumstances): string {
  const { status, cause, message } = Object(error)
  // A File is a snapshot, and this is how it reports that the disk no longer matches.
  if (isLocal) return cause?.name === 'NotReadableError' ? 'FILE_CHANGED' : 'DISK'
  if (status === 401 || status === 403) return 'DENIED'
  if (status === 404 || status === 410) return 'NOT_FOUND'
  if (/ timed out /.test(message)) return 'TIMEOUT'
  if (status !== undefined || cause === undefined) return 'IO'
  return isOpen ? 'CONNECTION' : 'NO_REPLY'
}
