// Several values in one field of a form: `SFO, LAX, "Washington, D.C."`.

/** An item that is a JSON string is kept whole, with its quotes. */
export function splitList(text: string): string[] {
  const items = `${text},`.matchAll(/\s*("(?:\\.|[^"\\])*"\s*|[^,]*),/gy)
  return Array.from(items, ([, item = '']) => item.trim())
}

/** The text of an item that is a JSON string. */
export function unquote(item: string): string | undefined {
  try {
    return item.startsWith('"') ? JSON.parse(item) : undefined
  } catch {
    return undefined
  }
}
