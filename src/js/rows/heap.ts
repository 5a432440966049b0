import { builtin, hasBuiltins } from '../base/platform/builtins.js'

/** The rest is for the program's own data, and for the garbage collector to work in. */
const SHARE_OF_HEAP = 0.7

/** The bytes that rows may take by default, where the runtime tells the size of its heap. */
export function findHeapShare(): number | undefined {
  const bytes = findHeapBytes()
  return bytes ? Math.floor(SHARE_OF_HEAP * bytes) : undefined
}

function findHeapBytes(): number | undefined {
  // Of browsers, only Chromium tells.
  if (!hasBuiltins)
    return (performance as { memory?: { jsHeapSizeLimit: number } }).memory?.jsHeapSizeLimit
  const { bun, v8 } = process.versions
  // Bun and Cloudflare Workers only imitate the module, and the latter give no version of V8.
  if (bun || !v8) return undefined
  const limit = builtin('v8').getHeapStatistics().heap_size_limit
  // Rows do not stay in the young generation. V8 does not tell its size, so this is its default.
  const young = (Number.parseFloat(v8) > 12.4 ? 192 : 48) * 2 ** 20
  return Math.max(limit - young, limit / 4)
}
