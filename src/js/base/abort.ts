/** Node warns of a signal with more than ten listeners, so all callbacks share one. */
const listeners = new WeakMap<AbortSignal, { callbacks: Set<() => void>; listener(): void }>()

/**
 * Calls `callback` when the signal aborts, or at once if it has. Returns a function that
 * unsubscribes. The callback must not throw.
 */
export function onAbort(signal: AbortSignal | undefined, callback: () => void): () => void {
  if (signal?.aborted) callback()
  if (!signal || signal.aborted) return () => {}
  const { callbacks, listener } = listeners.get(signal) ?? createListener(signal)
  if (callbacks.size === 0) signal.addEventListener('abort', listener, { once: true })
  callbacks.add(callback)
  return () => {
    callbacks.delete(callback)
    if (callbacks.size === 0) signal.removeEventListener('abort', listener)
  }
}

function createListener(signal: AbortSignal): { callbacks: Set<() => void>; listener(): void } {
  const callbacks = new Set<() => void>()
  const listener = (): void => {
    listeners.delete(signal)
    for (const callback of callbacks) callback()
  }
  listeners.set(signal, { callbacks, listener })
  return { callbacks, listener }
}

/** Settles as `work` does, or sooner with the signal's reason, even if `work` never settles. */
export function raceAbort<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work
  return new Promise((resolve, reject) => {
    const unsubscribe = onAbort(signal, () => reject(signal.reason))
    work.then(resolve, reject).finally(unsubscribe)
  })
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw signal.reason
}

export function sleep(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
  let timer: ReturnType<typeof setTimeout>
  const elapsed = new Promise<void>((resolve) => {
    timer = setTimeout(resolve, milliseconds)
  })
  return raceAbort(elapsed, signal).finally(() => clearTimeout(timer))
}
