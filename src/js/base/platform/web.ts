import type { Platform } from './platform.js'

export const webPlatform: Platform = {
  allocateDirty: (length) => new Uint8Array(length),
  nextTask: () =>
    new Promise((resolve) => {
      if (typeof MessageChannel === 'undefined') {
        setTimeout(resolve)
        return
      }
      const { port1, port2 } = new MessageChannel()
      port1.onmessage = () => {
        port1.close()
        resolve()
      }
      port2.postMessage(0)
    }),
}
