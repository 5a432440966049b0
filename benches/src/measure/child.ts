import { type ChildProcessByStdio, spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import type { Readable, Writable } from 'node:stream'

/** A program that answers each line of JSON with `{ value }` or `{ error }`. */
export class Child {
  readonly #process: ChildProcessByStdio<Writable, Readable, null>
  readonly #lines: AsyncIterator<string>
  readonly #closed: Promise<unknown>

  constructor(program: string, args: string[], cwd: string) {
    this.#process = spawn(program, args, { cwd, stdio: ['pipe', 'pipe', 'inherit'] })
    this.#lines = createInterface({ input: this.#process.stdout })[Symbol.asyncIterator]()
    this.#closed = once(this.#process, 'close')
    // The end of its output already tells that it has died.
    this.#process.stdin.on('error', () => {})
  }

  get pid(): number {
    return this.#process.pid as number
  }

  async ask<Value>(request: object): Promise<Value> {
    this.#process.stdin.write(`${JSON.stringify(request)}\n`)
    const line = await this.#lines.next()
    if (line.done) throw new Error('the process died')
    const reply: { value: Value } | { error: string } = JSON.parse(line.value)
    if ('error' in reply) throw new Error(reply.error)
    return reply.value
  }

  /** A kill, because an orderly exit waits for V8 to finish compiling in the background. */
  async close(): Promise<void> {
    this.#process.kill('SIGKILL')
    await this.#closed
  }
}
