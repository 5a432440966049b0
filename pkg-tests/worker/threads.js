// Watches the worker threads that the package starts.
const threads = process.getBuiltinModule('worker_threads')

/**
 * Call it before the first read. The list gains an entry for each worker. `delay` may give a promise,
 * which a worker's message then waits for.
 */
export function watchWorkers(delay) {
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
    emit(event, ...args) {
      const wait = event === 'message' && delay?.(args[0], this)
      if (!wait) return super.emit(event, ...args)
      wait.then(() => super.emit(event, ...args))
      return true
    }
    postMessage(message, transfer) {
      this.sent.push(message.type)
      super.postMessage(message, transfer)
    }
  }
  return started
}
