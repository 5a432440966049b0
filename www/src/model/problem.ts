/** A failure as plain data, which can leave a worker. */
export interface Problem {
  code: string
  message: string
}

export function fail(code: string, message: string): never {
  throw Object.assign(new Error(message), { code })
}

export function toProblem(error: unknown): Problem {
  const { code, message } = Object(error)
  return { code: typeof code === 'string' ? code : 'INTERNAL', message: String(message ?? error) }
}
