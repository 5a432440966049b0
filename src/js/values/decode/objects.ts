import type { Row } from '../shapes.js'
import type { Reader } from './decoder.js'

type Assembler = (readers: Reader[]) => Reader<Row>

/** Compiling pays only over many objects. */
const COMPILE_FROM_OBJECTS = 1000
/** Engines keep wider objects as hash tables, however they are made. */
export const MOST_FIXED_KEYS = 1000

let mayCompile = true

/** Gives a function that joins the readers of `length` slots into a reader of objects. */
export function objectAssembler(
  names: string[],
): (readers: Reader[], length: number) => Reader<Row> {
  const keys = distinctKeys(names)
  const copying = assembleByCopying(keys)
  let compiled: Assembler | undefined
  let objects = 0
  return (readers, length) => {
    objects += length
    if (objects >= COMPILE_FROM_OBJECTS && keys.length <= MOST_FIXED_KEYS) {
      compiled ??= assembleByLiteral(keys)
    }
    return (compiled ?? copying)(readers)
  }
}

/** A repeated name gets the first free suffix: `a`, `a_1`, `a_2`. */
export function distinctKeys(names: string[]): string[] {
  const taken = new Set(names)
  const suffixes = new Map<string, number>()
  return names.map((name) => {
    let suffix = suffixes.get(name)
    if (suffix === undefined) {
      suffixes.set(name, 1)
      return name
    }
    while (taken.has(`${name}_${suffix}`)) suffix++
    suffixes.set(name, suffix + 1)
    taken.add(`${name}_${suffix}`)
    return `${name}_${suffix}`
  })
}

/** Assigning to `__proto__` would set the prototype instead. */
export function setOwn(object: Row, key: string, value: unknown): void {
  if (key !== '__proto__') object[key] = value
  else
    Object.defineProperty(object, key, {
      value,
      writable: true,
      enumerable: true,
      configurable: true,
    })
}

function assembleByCopying(keys: string[]): Assembler {
  // The copy owns every key already, so even `__proto__` can be assigned.
  const template: Row = Object.fromEntries(keys.map((key) => [key, null]))
  return (readers) => (index) => {
    const object = { ...template }
    for (let at = 0; at < keys.length; at++) {
      object[keys[at] as string] = (readers[at] as Reader)(index)
    }
    return object
  }
}

/**
 * An object literal has its shape from the start, and a call site per column for the engine to
 * inline. Names enter the code only as JSON strings. `undefined` where code cannot be compiled.
 */
function assembleByLiteral(keys: string[]): Assembler | undefined {
  if (!mayCompile) return undefined
  const readers = keys.map((_, at) => `r${at}`)
  const properties = keys.map(
    (key, at) => `${key === '__proto__' ? '["__proto__"]' : JSON.stringify(key)}:r${at}(i)`,
  )
  try {
    return new Function(`[${readers}]`, `return i=>({${properties}})`) as Assembler
  } catch {
    // A Content Security Policy reports each attempt, so there is only one.
    mayCompile = false
    return undefined
  }
}
