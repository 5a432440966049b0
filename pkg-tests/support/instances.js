// Watches the wasm instances that the package makes, since no input is known to make one trap.

/** A module that exports `trap`, whose body is `unreachable`. */
const TRAPPING_MODULE = new Uint8Array([
  ...[0, 97, 115, 109, 1, 0, 0, 0],
  ...[1, 4, 1, 96, 0, 0],
  ...[3, 2, 1, 0],
  ...[7, 8, 1, 4, 116, 114, 97, 112, 0, 0],
  ...[10, 5, 1, 3, 0, 0, 11],
])

/**
 * Call it before the first read. It returns a list that gains an entry for each new instance.
 * Setting an entry's `trapsAfter` to n makes the instance trap after n more calls.
 */
export function watchInstances() {
  const { Instance, Module, instantiate } = WebAssembly
  const { trap } = new Instance(new Module(TRAPPING_MODULE)).exports
  const instances = []

  const watch = ({ exports }) => {
    if (!('footer_new' in exports)) return { exports }
    const state = { memory: exports.memory, trapsAfter: Number.POSITIVE_INFINITY }
    instances.push(state)
    const intercept =
      (exported) =>
      (...args) =>
        state.trapsAfter-- === 0 ? trap() : exported(...args)
    const wrapped = Object.entries(exports).map(([name, value]) => [
      name,
      typeof value === 'function' ? intercept(value) : value,
    ])
    return { exports: Object.fromEntries(wrapped) }
  }

  WebAssembly.Instance = new Proxy(Instance, {
    construct: (_, args) => watch(new Instance(...args)),
  })
  WebAssembly.instantiate = async (source, imports) => {
    const made = await instantiate(source, imports)
    return source instanceof Module ? watch(made) : made
  }
  return instances
}
