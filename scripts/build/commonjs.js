// CommonJS copies of the scripts and their types, for loaders that cannot require an ES module, as
// Jest's cannot. package.json sends every other `require` to the ES modules.
import { transform } from 'esbuild'
import { entries } from './entries.js'
import { variants } from './variants.js'

/** @import { Outputs } from './typescript.js' */

/** Jest's jsdom hides these globals of Node's. A bundler that ends up here needs the page's own. */
const HOST = `'use strict'
const builtin = (name) => globalThis.process?.getBuiltinModule?.(name) ?? globalThis
exports.url = typeof __filename === 'string' && builtin('url').pathToFileURL?.(__filename).href
exports.TextDecoder = builtin('util').TextDecoder
exports.TextEncoder = builtin('util').TextEncoder
exports.ReadableStream = globalThis.ReadableStream ?? builtin('stream/web').ReadableStream
Object.defineProperty(exports, 'crypto', { get: () => builtin('crypto').webcrypto ?? globalThis.crypto })
`
const DEFINE = {
  'import.meta.url': '$host.url',
  'import.meta.env': 'undefined',
  TextDecoder: '$host.TextDecoder',
  TextEncoder: '$host.TextEncoder',
  ReadableStream: '$host.ReadableStream',
  crypto: '$host.crypto',
}

/**
 * File for file, so that the entries still share each class and engine.
 * @param {Outputs} modules
 * @returns {Promise<Outputs>}
 */
export async function copyAsCommonJs(modules) {
  /** @type {Outputs} */
  const outputs = new Map([['host.cjs', HOST]])
  const names = entries.filter(({ hasTypes }) => hasTypes).map(({ name }) => name)
  const reached = new Set(names)
  for (const name of reached) {
    const { code } = await transform(modules.get(`${name}.js`) ?? '', {
      format: 'cjs',
      // Lists the exports where an `import()` of the copy looks for them.
      platform: 'node',
      define: DEFINE,
      supported: { 'dynamic-import': false },
      banner: `'use strict'\nconst $host = require('./host.cjs');`,
    })
    const redirected = code.replace(/require\("\.\/([\w-]+)\.js"\)/g, (call, other) => {
      // These are large, and only a bundle needs them.
      if (variants.some(({ embedded }) => embedded === other)) return call
      reached.add(other)
      return `require("./${other}.cjs")`
    })
    // Deno can require an ES module, and has no export condition that says so.
    const forDeno = `if (globalThis.Deno) module.exports = module.require('./${name}.js')\n`
    outputs.set(`${name}.cjs`, redirected + (names.includes(name) ? forDeno : ''))
  }
  for (const [name, text] of modules) {
    if (!name.endsWith('.d.ts')) continue
    outputs.set(
      name.replace(/ts$/, 'cts'),
      String(text).replace(/(['"]\.[^'"]*)\.js(?=['"])/g, '$1.cjs'),
    )
  }
  return outputs
}
