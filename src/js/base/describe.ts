// What kind of value a user gave, and words for it in error messages.

const LONGEST_QUOTE = 200

export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text)
}

/** The built-in class of a value. Unlike `instanceof`, it sees across frames and `vm` contexts. */
export function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1)
}

/** Whether a value says where a file is, as a URL or a path. */
export function isLocation(value: unknown): value is URL | string {
  return typeof value === 'string' || classOf(value) === 'URL'
}

export function describeValue(value: unknown): string {
  if (typeof value === 'string') return quote(value)
  if (typeof value === 'bigint') return `${value}n`
  if (Object(value) !== value) return String(value)
  const name = classOf(value)
  return `${/^[AEIO]/.test(name) ? 'an' : 'a'} ${name}`
}

/** The message of a caught error, with the secrets removed from any URL that it quotes. */
export function describeCause(cause: unknown): string {
  const message = (cause as Partial<Error> | null | undefined)?.message
  return (typeof message === 'string' ? message : describeValue(cause)).replace(
    /:\/\/[^\s"]+/g,
    hideSecrets,
  )
}

export function describeUrl(url: URL | string): string {
  return quote(hideSecrets(String(url)))
}

/**
 * Leaves out credentials and the query, where signed URLs keep their secrets. Text between a colon
 * and an `@` is taken for a password unless it is a port, even if it has an unescaped slash.
 */
export function hideSecrets(url: string): string {
  return url.replace(/\/\/([^/?#:[]*:(?!\d*\/).*|[^/?#]*)@/s, '//').replace(/[?#].*/s, '')
}
