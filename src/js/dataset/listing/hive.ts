// Partition keys in a path, as Hive writes them: `trips/year=2024/city=S%C3%A3o%20Paulo/0.parquet`.

const NULL = '__HIVE_DEFAULT_PARTITION__'

/** Of two folders with the same key, the inner one counts. */
export function parseHivePath(path: string): Map<string, string | null> {
  const keys = new Map<string, string | null>()
  for (const folder of path.split('/').slice(0, -1)) {
    const at = folder.indexOf('=')
    if (at <= 0) continue
    const value = folder.slice(at + 1)
    keys.set(decodeEscapes(folder.slice(0, at)), value === NULL ? null : decodeEscapes(value))
  }
  return keys
}

/** `+`, and escapes that are not UTF-8, stay as they are. */
export function decodeEscapes(text: string): string {
  return text.replace(/%[0-7][\da-f]|%[c-f][\da-f](%[89ab][\da-f])+/gi, (character) => {
    try {
      return decodeURIComponent(character)
    } catch {
      return character
    }
  })
}
