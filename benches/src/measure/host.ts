import type { Answer, Request } from '../host/serve.js'

/** A process or page that runs tasks. */
export interface Host {
  ask(request: Request): Promise<Answer>
  /** The processes in which it may be running. */
  processIds(): Promise<number[]>
  close(): Promise<void>
}

export interface Launcher {
  versions: Record<string, string>
  /** A new host, with nothing loaded or cached. */
  launch(): Promise<Host>
  close(): Promise<void>
}
