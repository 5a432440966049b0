import type { WasmMatcher } from '../../engine/bindings.js'

/** Runs a filter's regular expressions for wasm, on strings that lie back to back in its memory. */
export function createMatcher(patterns: RegExp[]): WasmMatcher {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true })
  return {
    test(number, bytes, offsets, matches) {
      const pattern = patterns[number] as RegExp
      try {
        // If each byte is one character, one call decodes all the strings.
        const all = decoder.decode(bytes)
        const isByteWise = all.length === bytes.length
        for (let at = 0; at < matches.length; at++) {
          const [start, end] = [offsets[at], offsets[at + 1]]
          const text = isByteWise
            ? all.slice(start, end)
            : decoder.decode(bytes.subarray(start, end))
          // A global or sticky pattern would go on from its last match.
          pattern.lastIndex = 0
          matches[at] = Number(pattern.test(text))
        }
        return true
      } catch {
        return false
      }
    },
  }
}
