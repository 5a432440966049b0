// Reads JSON from a file, of which any part may be damaged.

// biome-ignore lint/suspicious/noExplicitAny: every part is checked before it is used
export type Json = any

export const isText = (value: Json): value is string => typeof value === 'string'
export const listOf = (value: Json): Json[] => (Array.isArray(value) ? value : [])

export function parseJson(text: string | undefined): Json {
  try {
    return text && JSON.parse(text)
  } catch {
    return undefined
  }
}

/** `undefined` for a value that nests too deeply for the stack. */
export function formatJson(value: Json): string | undefined {
  try {
    return JSON.stringify(value)
  } catch {
    return undefined
  }
}
