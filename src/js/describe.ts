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

export function describeCause(cause: unknown): string {
  const message = (cause as Partial<Error> | null | undefined)?.message
  return typeof message === 'string' ? message : describeValue(cause)
}

/** Leaves out credentials and the query, where signed URLs keep their secrets. */
export function describeUrl(url: URL | string): string {
  return quote(
    String(url)
      .replace(/\/\/[^/?#]*@/, '//')
      .replace(/[?#].*/s, ''),
  )
}
