import { once } from 'node:events'
import { createServer } from 'node:http'

/** Serves on a free loopback port. The server never keeps the process alive. */
export async function serve(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1').unref()
  await once(server, 'listening')
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.close()
      server.closeAllConnections()
    },
  }
}
