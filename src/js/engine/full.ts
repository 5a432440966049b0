// Bundlers find an asset by this exact pattern of `new URL`. Vite's browser builds always ship the
// .wasm files, and would inline the embedded modules into workers. Vite removes such an import only
// if the condition is written right beside it.

import { CodecModules } from './codecs.js'
import { type Asset, loadAsset } from './compile.js'
import { Engine } from './engine.js'
import { createGlue } from './generated/glue.js'
import { type ModuleName, Modules } from './modules.js'

/** Side modules need no copy in a script, since the embedded module is not split. */
const listAssets = (): Record<ModuleName, Asset> => ({
  gzip: {
    locations: [() => new URL('./marquetry-gzip.wasm', import.meta.url)],
    importEmbedded:
      import.meta.env?.PROD === true && import.meta.env.SSR === false
        ? undefined
        : () => import('./generated/embedded-gzip.js'),
  },
  brotli: {
    locations: [() => new URL('./marquetry-brotli.wasm', import.meta.url)],
    importEmbedded:
      import.meta.env?.PROD === true && import.meta.env.SSR === false
        ? undefined
        : () => import('./generated/embedded-brotli.js'),
  },
  decryption: { locations: [() => new URL('./marquetry-decryption.wasm', import.meta.url)] },
  filter: { locations: [() => new URL('./marquetry-filter.wasm', import.meta.url)] },
  geometry: { locations: [() => new URL('./marquetry-geometry.wasm', import.meta.url)] },
  order: { locations: [() => new URL('./marquetry-order.wasm', import.meta.url)] },
})

export const modules: Modules = /* @__PURE__ */ new Modules((name) =>
  loadAsset(listAssets()[name], (module) => module),
)

/** The engine of every entry but the slim one. */
export const fullEngine: Engine = /* @__PURE__ */ new Engine({
  createGlue,
  locate: () => new URL('./marquetry.wasm', import.meta.url),
  locateCore: () => new URL('./marquetry-core.wasm', import.meta.url),
  importEmbedded:
    import.meta.env?.PROD === true && import.meta.env.SSR === false
      ? undefined
      : () => import('./generated/embedded.js'),
  modules,
  codecs: /* @__PURE__ */ new CodecModules(modules),
})
