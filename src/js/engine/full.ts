import { Engine } from './engine.js'
import { createGlue } from './generated/glue.js'

/** The engine over the module with every codec. */
export const fullEngine: Engine = /* @__PURE__ */ new Engine({
  createGlue,
  // Bundlers find the asset by this exact pattern.
  locate: () => new URL('./marquetry.wasm', import.meta.url),
  // Vite's browser builds always ship the .wasm file, and would inline this fallback into workers.
  // Vite removes the import only if the condition is written right here.
  importEmbedded:
    import.meta.env?.PROD === true && import.meta.env.SSR === false
      ? undefined
      : () => import('./generated/embedded.js'),
})
