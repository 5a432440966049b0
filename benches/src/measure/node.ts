import { Child } from './child.js'
import type { Launcher } from './host.js'

export function startNode(stage: string): Launcher {
  return {
    versions: { Node: process.versions.node },
    async launch() {
      const child = new Child(process.execPath, ['--expose-gc', 'node/host.js'], stage)
      return {
        ask: (request) => child.ask(request),
        processIds: async () => [child.pid],
        close: () => child.close(),
      }
    },
    async close() {},
  }
}
