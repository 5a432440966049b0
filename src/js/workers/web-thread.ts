import type { Thread, ThreadListener } from './protocol.js'

export function startWebThread({ receive, die }: ThreadListener): Thread {
  // Bundlers find the script by this exact pattern.
  const worker = new Worker(new URL('./worker-thread.js', import.meta.url), { type: 'module' })
  worker.onmessage = ({ data }) => receive(data)
  worker.onmessageerror = () => die(new Error('a message could not be read'))
  worker.onerror = (event) => {
    // The read reports it, so the page need not hear of it again.
    event.preventDefault()
    die(new Error(event.message ?? 'its script did not load'))
  }
  return {
    postMessage: (message, transfer) => worker.postMessage(message, transfer),
    hold() {},
    terminate: () => worker.terminate(),
  }
}
