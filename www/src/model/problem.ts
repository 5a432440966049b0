/** A failure as plain data, which can leave a worker. */
export interface Problem {
  /** That of a `ParquetError`, or one of the viewer's own: see notices.ts. */
  code: string
  message: string
  column?: string
  /** Whether it kept the source from opening. */
  isOpening?: boolean
}

export function fail(code: string, message: string): never {
  throw Object.assign(new Error(message), { code })
}

export function toProblem(error: unknown): Problem {
  const { code, message, column, isOpening } = Object(error)
  return {
    code: typeof code === 'string' ? code : 'INTERNAL',
    message: String(message ?? error),
    column,
    isOpening,
  }
}

/** The result of some work, or why there is none. */
export function attempt<Value>(work: () => Value): { value?: Value; problem?: Problem } {
  try {
    return { value: work() }
  } catch (error) {
    return { problem: toProblem(error) }
  }
}
