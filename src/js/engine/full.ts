// Bundlers find an asset by this exact pattern of `new URL`. Vite's browser builds always ship the
// .wasm files, and would inline the embedded modules into workers. Vite removes such an import only
// if the condition is written right beside it.

import { CODEC, CodecModules } from './codecs.js'
import { type Asset, loadAsset } from './compile.js'
import { Engine } from './engine.js'
import { createGlue } from './generated/glue.js'

function findCodec(codec: number): Asset {
  return codec === CODEC.gzip
    ? {
        locations: [() => new URL('./marquetry-gzip.wasm', import.meta.url)],
        importEmbedded:
          import.meta.env?.PROD === true && import.meta.env.SSR === false
            ? undefined
            : () => import('./generated/embedded-gzip.js'),
      }
    : {
        locations: [() => new URL('./marquetry-brotli.wasm', import.meta.url)],
        importEmbedded:
          import.meta.env?.PROD === true && import.meta.env.SSR === false
            ? undefined
            : () => import('./generated/embedded-brotli.js'),
      }
}

export const codecs: CodecModules = /* @__PURE__ */ new CodecModules((codec) =>
  loadAsset(findCodec(codec), (module) => module),
)

/** The engine that reads every codec. */
export const fullEngine: Engine = /* @__PURE__ */ new Engine({
  createGlue,
  locate: () => new URL('./marquetry.wasm', import.meta.url),
  locateCore: () => new URL('./marquetry-core.wasm', import.meta.url),
  importEmbedded:
    import.meta.env?.PROD === true && import.meta.env.SSR === false
      ? undefined
      : () => import('./generated/embedded.js'),
  codecs,
})
