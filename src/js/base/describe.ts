// Words for values, for use in error messages.

const LONGEST_QUOTE = 200

export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text)
}

/** The built-in class of a value. Unlike `instanceof`, it sees across frames and `vm` contexts. */
export function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1)
}

export function describeValue(value: unknown): string {
  if (typeof value === 'string') return quote(value)
  if (typeof value === 'bigint') return `${value}n`
  if (Object(value) !== value) return String(value)
  const name = classOf(value)
  return `${/^[AEIO]/.test(name) ? 'an' : 'a'} ${name}`
}

/** The message of a user's source, or of a runtime, can quote a whole URL. */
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
 * Leaves out credentials and the query, where signed URLs keep their secrets. What follows a colon
 * and is no port is a password, even with a slash in it that should have been escaped.
 */
function hideSecrets(url: string): string {
  return url.replace(/\/\/([^/?#:[]*:(?!\d*\/).*|[^/?#]*)@/s, '//').replace(/[?#].*/s, '')
}
