const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/**
 * Until the returned function is called, a signal first runs `cleanUp`. The process then dies of
 * that signal, so that a shell's loop stops too. Handlers run only between tasks, so nothing may
 * block meanwhile, as a pipe can.
 */
export function cleanUpOnSignal(cleanUp: () => void): () => void {
  const release = (): void => {
    for (const name of ENDING_SIGNALS) process.off(name, handle)
  }
  const handle = (name: NodeJS.Signals): void => {
    cleanUp()
    release()
    process.kill(process.pid, name)
  }
  for (const name of ENDING_SIGNALS) process.on(name, handle)
  return release
}
