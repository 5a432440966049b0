import { compileModule } from './compile.js'
import { Engine } from './engine.js'
import { createGlue } from './generated/glue-slim.js'
import { Modules } from './modules.js'

/** The engine of `marquetry/slim`. */
export const slimEngine: Engine = /* @__PURE__ */ new Engine({
  createGlue,
  // Spelt out as in full.ts, because bundlers match both of these patterns literally.
  locate: () => new URL('./marquetry-slim.wasm', import.meta.url),
  locateCore: () => new URL('./marquetry-slim-core.wasm', import.meta.url),
  importEmbedded:
    import.meta.env?.PROD === true && import.meta.env.SSR === false
      ? undefined
      : () => import('./generated/embedded-slim.js'),
  modules: /* @__PURE__ */ new Modules(async (name) => {
    if (name === 'filter')
      return compileModule(new URL('./marquetry-slim-filter.wasm', import.meta.url))
    if (name === 'order')
      return compileModule(new URL('./marquetry-slim-order.wasm', import.meta.url))
    throw new Error(`the slim entry has no ${name}`)
  }),
})
