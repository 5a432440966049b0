// wasm-bindgen ends the name of each import with a hash, which does not compress, and which a page
// would download twice: in the module and in its glue.
import { createHash } from 'node:crypto'
import { encodeNumber, Reader, rewriteSections, withLength } from './sections.js'

const IMPORT_SECTION = 2
const HASHED_NAME = /\b__wbg_\w+_[\da-f]{16}\b/g

/**
 * Numbers the imports. One digest of all their names still keeps a module from another version's glue.
 * @param {{ wasm: Buffer, script: string }} built
 */
export function shortenImports({ wasm, script }) {
  const names = [...new Set(script.match(HASHED_NAME))].sort()
  const digest = createHash('sha256').update(names.join()).digest('hex').slice(0, 4)
  /** @param {string} text */
  const shorten = (text) => text.replace(HASHED_NAME, (name) => `_${digest}${names.indexOf(name)}`)
  /** @param {Buffer} section */
  const rename = (section) => {
    const reader = new Reader(section)
    // All are functions: a module, a name, the kind and the index of a type.
    const entries = Array.from({ length: reader.number() }, () => [
      withLength(reader.bytes()),
      withLength(Buffer.from(shorten(String(reader.bytes())))),
      encodeNumber(reader.number()),
      encodeNumber(reader.number()),
    ])
    return Buffer.concat([encodeNumber(entries.length), ...entries.flat()])
  }
  return {
    wasm: rewriteSections(wasm, (id, content) =>
      id === IMPORT_SECTION ? rename(content) : content,
    ),
    script: shorten(script),
  }
}
