import { Engine } from './engine.js'
import { createGlue } from './generated/glue-slim.js'

/** The engine over the module with Snappy, Zstandard and LZ4. */
export const slimEngine: Engine = /* @__PURE__ */ new Engine({
  createGlue,
  // Bundlers find the asset by this exact pattern.
  locate: () => new URL('./marquetry-slim.wasm', import.meta.url),
  // Vite's browser build has the file, and would put the script inside a worker's bundle.
  // It drops the import only if the condition stands here.
  importEmbedded:
    import.meta.env?.PROD === true && import.meta.env.SSR === false
      ? undefined
      : () => import('./generated/embedded-slim.js'),
})
