// Node's modules, without an import: a browser or a bundler would have to resolve that.

interface Builtins {
  buffer: typeof import('node:buffer')
  fs: typeof import('node:fs')
  path: typeof import('node:path')
  'timers/promises': typeof import('node:timers/promises')
  url: typeof import('node:url')
  v8: typeof import('node:v8')
  os: typeof import('node:os')
  worker_threads: typeof import('node:worker_threads')
}

const host: NodeJS.Process | undefined = globalThis.process

/** True in Node, Deno and Bun. */
export const hasBuiltins: boolean = typeof host?.getBuiltinModule === 'function'

export function builtin<Name extends keyof Builtins>(name: Name): Builtins[Name] {
  return host?.getBuiltinModule(name) as Builtins[Name]
}
