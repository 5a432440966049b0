// The script that a worker runs.
import { builtin, hasBuiltins } from '../base/platform/builtins.js'
import { serve } from '../workers/server.js'

const parentPort = hasBuiltins ? builtin('worker_threads').parentPort : null
if (parentPort) {
  parentPort.on('message', serve(parentPort))
} else {
  const receive = serve({ postMessage: (message, transfer) => postMessage(message, { transfer }) })
  addEventListener('message', ({ data }) => receive(data))
  // Thrown, it reaches the calling thread, which would otherwise wait for ever.
  addEventListener('messageerror', () => {
    throw new Error('a message could not be read')
  })
}
