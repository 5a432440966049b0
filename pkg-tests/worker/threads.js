// Watches the worker threads that the package starts.
const threads = process.getBuiltinModule('worker_threads')

/** Call it before the first read. The list gains an entry for each worker. */
export function watchWorkers() {
  const started = []
  threads.Worker = class extends threads.Worker {
    sent = []
    received = []
    hasEnded = false
    constructor(...args) {
      super(...args)
      this.ended = new Promise((resolve) => this.once('exit', resolve))
      this.ended.then(() => {
        this.hasEnded = true
      })
      this.on('message', (message) => this.received.push(message))
      started.push(this)
    }
    postMessage(message, transfer) {
      this.sent.push(message.type)
      super.postMessage(message, transfer)
    }
  }
  return started
}
