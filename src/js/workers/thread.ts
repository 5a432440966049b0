// Starts a worker, in Node or in a browser.

import { builtin, hasBuiltins } from '../base/platform/builtins.js'
import type { FromWorker, Port, ToWorker } from './protocol.js'

export interface Thread extends Port<ToWorker> {
  /** Node's: whether it keeps the process alive. At first it does not. */
  ref?(): void
  unref?(): void
  terminate(): void
}

export function startThread(
  receive: (message: FromWorker) => void,
  fail: (cause: unknown) => void,
): Thread {
  if (hasBuiltins) {
    const threads = builtin('worker_threads')
    // The process's own flags, such as --input-type, can be wrong for a worker.
    const worker = new threads.Worker(new URL('./worker-thread.js', import.meta.url), {
      execArgv: [],
    })
    worker.on('message', receive)
    worker.on('messageerror', fail)
    worker.on('error', fail)
    worker.on('exit', (code) => fail(new Error(`exit code ${code}`)))
    worker.unref()
    return worker
  }
  // Bundlers find the script by this exact pattern.
  const worker = new Worker(new URL('./worker-thread.js', import.meta.url), { type: 'module' })
  worker.onmessage = ({ data }) => receive(data)
  worker.onmessageerror = () => fail(new Error('a message could not be read'))
  worker.onerror = (event) => {
    // The read reports it, so the page need not hear of it again.
    event.preventDefault()
    fail(new Error(event.message ?? 'its script did not load'))
  }
  return worker
}
