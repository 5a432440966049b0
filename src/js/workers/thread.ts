import { builtin } from '../base/platform/builtins.js'
import type { Thread, ThreadListener } from './protocol.js'

export function startNodeThread({ receive, die }: ThreadListener): Thread {
  const threads = builtin('worker_threads')
  // The process's own flags, such as --input-type, can be wrong for a worker.
  const worker = new threads.Worker(new URL('./worker-thread.js', import.meta.url), {
    execArgv: [],
  })
  worker.on('message', receive)
  worker.on('messageerror', die)
  worker.on('error', die)
  worker.on('exit', (code) => die(new Error(`exit code ${code}`)))
  worker.unref()
  return {
    postMessage: (message, transfer) => worker.postMessage(message, transfer),
    hold: (isHeld) => (isHeld ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  }
}
