import { Engine } from './engine/engine.js'
import { createGlue } from './generated/glue.js'

/** The engine over the module with every codec. */
export const fullEngine: Engine = new Engine({
  createGlue,
  // Bundlers find the asset by this exact pattern.
  locate: () => new URL('./marquetry.wasm', import.meta.url),
})
