import { Engine } from './engine.js'
import { createGlue } from './generated/glue-slim.js'

/** The engine over the module with Snappy, Zstandard and LZ4. */
export const slimEngine: Engine = /* @__PURE__ */ new Engine({
  createGlue,
  // Spelt out as in full.ts, because bundlers match both of these patterns literally.
  locate: () => new URL('./marquetry-slim.wasm', import.meta.url),
  importEmbedded:
    import.meta.env?.PROD === true && import.meta.env.SSR === false
      ? undefined
      : () => import('./generated/embedded-slim.js'),
})
