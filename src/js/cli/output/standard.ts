import { DEFAULT_ROOM, type Destination, explainWriteError } from './destination.js'

export function openStandardOutput(): Destination {
  const { stdout } = process
  // Each write's callback gets the error too.
  stdout.on('error', () => {})
  return {
    room: stdout.isTTY ? stdout.columns || DEFAULT_ROOM : undefined,
    write: (chunk) =>
      new Promise((resolve, reject) => {
        stdout.write(chunk, (error) =>
          error ? reject(explainWriteError(error, 'to standard output')) : resolve(),
        )
      }),
    async commit() {},
    discard() {},
  }
}
