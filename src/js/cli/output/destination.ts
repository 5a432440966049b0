import { getSystemErrorMap } from 'node:util'
import { describeCause } from '../../base/describe.js'
import { ClosedPipe, Failure } from '../failure.js'

export type Chunk = string | Uint8Array

export interface Destination {
  /** The width of the terminal, if it is one. */
  readonly room: number | undefined
  /** Settles once the chunk has left this process, which is the back-pressure. */
  write(chunk: Chunk): Promise<void>
  /** Makes the output final. */
  commit(): Promise<void>
  /** Takes back what is not final, if that can be done. */
  discard(): void
}

export const DEFAULT_ROOM = 80

/** `name` is the user's word for the output: Node's message would name the temporary file. */
export function explainWriteError(cause: unknown, name: string): Error {
  const { code, errno = 0 } = cause as NodeJS.ErrnoException
  // A parent process may give its child a socket for a pipe.
  if (code === 'EPIPE' || code === 'ECONNRESET') return new ClosedPipe()
  const reason = getSystemErrorMap().get(errno)?.[1] ?? describeCause(cause)
  return new Failure(`Could not write ${name}: ${reason}.`, { cause })
}
