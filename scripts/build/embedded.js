import { gzipSync } from 'node:zlib'

/**
 * The text of a script that holds a wasm module, and of its types. `compileEmbedded` reads it.
 * @param {Buffer} wasm
 */
export function generateEmbedded(wasm) {
  return {
    script: `export default '${gzipSync(wasm, { level: 9 }).toString('base64')}'\n`,
    types: 'declare const text: string\nexport default text\n',
  }
}
