import { createServer } from './serve.js'

const serve = createServer({
  read: async (name) => new Uint8Array(await (await fetch(name)).arrayBuffer()),
  compile: (name) => WebAssembly.compileStreaming(fetch(name)),
})

Object.assign(globalThis, { serve })
