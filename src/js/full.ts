import { Engine } from './engine/engine.js'
import { createGlue } from './generated/glue.js'

/** The engine over the module with every codec. */
export const fullEngine: Engine = /* @__PURE__ */ new Engine({
  createGlue,
  // Bundlers find the asset by this exact pattern.
  locate: () => new URL('./marquetry.wasm', import.meta.url),
  importEmbedded: () => import('./generated/embedded.js'),
})
