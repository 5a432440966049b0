// Splits a linked module into a core module and side modules, which share its memory and tables.
// A side module has its entry points and all that only they reach. Other code calls an entry point
// through a slot of the function table, which is empty until the side module is instantiated.
//
// binaryen's wasm-split does much the same, but is not in its npm package. This works on the text that
// wasm-dis makes of a module without names, in which `$7` is the function at position 7 of the code.
import { Failure } from '../system/log.js'

/** @typedef {{ text: string, signature: string, callees: string[] }} Definition */

const FUNCTION = /^\((?:import "[^"]*" "[^"]*" \()?func (\S+)(.*)/
const FUNCTION_TABLE = /^\(table (\S+) (\d+) \d+ funcref\)$/
/** A memory, a table or a global that may change, with its type. */
const STATE = /^\((?:(memory|table) (\S+) (.+)\)$|(global) (\S+) (\(mut \w+\)))/
const REFERENCE = /\((?:call|ref\.func|func|start) (\$[\w$]+)/g

/**
 * @param {string} text
 * @param {Record<string, number[]>} entryPoints For each side module, positions in the code section.
 * @param {string} digest Of the module. It keeps a side module from another version's core module.
 * @returns {{ core: string, sides: Record<string, string> }}
 */
export function splitModule(text, entryPoints, digest) {
  const fields = text.split(/\n (?=[(;])|\n\)/).filter((field) => /^\((?!module)/.test(field))
  const functions = new Map(fields.flatMap(parseFunction))
  const others = fields.filter((field) => !FUNCTION.test(field))
  const [table, tableName, firstSlot] =
    others.map((it) => FUNCTION_TABLE.exec(it)).find(Boolean) ?? []
  if (!tableName) throw new Failure('Expected a function table in the module, found none.')

  const slots = Object.values(entryPoints).flatMap((positions) => positions.map(nameOf))
  /** @param {string} name */
  const slotOf = (name) => Number(firstSlot) + slots.indexOf(name)
  const slotCount = Number(firstSlot) + slots.length
  const grown = `(table ${tableName} ${slotCount} ${slotCount} funcref)`
  const shared = others.map((field) => (field === table ? grown : field))
  /**
   * The functions as one module sees them: entry points other than its own are stubs.
   * @param {string[]} own
   */
  const viewOf = (own) => {
    const view = new Map(functions)
    for (const [name, { signature }] of functions) {
      if (!slots.includes(name) || own.includes(name)) continue
      view.set(name, writeStub(name, signature, `${tableName} ${signature}`, slotOf(name)))
    }
    return view
  }

  const imported = [...functions].filter(([, it]) => it.text.startsWith('(import'))
  const roots = [...imported.map(([name]) => name), ...others.flatMap(listReferences)]
  const core = findReachable(viewOf([]), roots, () => true)
  const exports = new Exports(digest)
  const sides = Object.entries(entryPoints).map(([side, positions]) => {
    const own = positions.map(nameOf)
    /** @param {string} name */
    const isOwn = (name) => own.includes(name) || !core.has(name)
    const reached = [...findReachable(viewOf(own), own, isOwn)]
    const imports = reached.filter(([name]) => !isOwn(name))
    const module = [
      ...imports.map(([name, { signature }]) => exports.share('func', name, signature)),
      ...shared.flatMap((field) => redeclare(field, exports)),
      `(elem (table ${tableName}) (i32.const ${slotOf(own[0] ?? '')}) func ${own.join(' ')})`,
      ...reached.filter(([name]) => isOwn(name)).map(([, it]) => it.text),
    ]
    return [side, writeModule(module)]
  })
  const definitions = [...core.values()].map((it) => it.text)
  // These tell the loader which side modules the core lacks.
  const marks = sides.map(([side]) => `(export "side:${side}" (table ${tableName}))`)
  return {
    core: writeModule([...definitions, ...shared, ...exports.list(), ...marks]),
    sides: Object.fromEntries(sides),
  }
}

/** What the core module exports for the side modules. src/js/engine/sides.ts links them. */
class Exports {
  /** @type {Map<string, string>} */
  #names = new Map()
  #digest

  /** @param {string} digest */
  constructor(digest) {
    this.#digest = digest
  }

  /**
   * Returns the import.
   * @param {string} kind
   * @param {string} name
   * @param {string} type
   */
  share(kind, name, type) {
    const item = `${kind} ${name}`
    const fresh = kind === 'memory' ? this.#digest : this.#names.size.toString(36)
    const exported = this.#names.get(item) ?? fresh
    this.#names.set(item, exported)
    return `(import "core" "${exported}" (${item} ${type}))`
  }

  list() {
    return [...this.#names].map(([item, exported]) => `(export "${exported}" (${item}))`)
  }
}

/** @param {number} position */
function nameOf(position) {
  return `$${position}`
}

/**
 * @param {string} text
 * @returns {[string, Definition][]}
 */
function parseFunction(text) {
  const [, name, rest] = FUNCTION.exec(text) ?? []
  if (!name) return []
  const signature =
    rest
      ?.match(/\((param|result) [^()]+\)/g)
      ?.join(' ')
      .replace(/\$\w+ /g, '') ?? ''
  return [[name, { text, signature, callees: listReferences(text).slice(1) }]]
}

/** @param {string} field */
function listReferences(field) {
  if (field.startsWith('(elem')) return field.split(' func ')[1]?.match(/\$[\w$]+/g) ?? []
  return Array.from(field.matchAll(REFERENCE), ([, name = '']) => name)
}

/**
 * @param {string} name
 * @param {string} signature
 * @param {string} target
 * @param {number} slot
 * @returns {Definition}
 */
function writeStub(name, signature, target, slot) {
  const operands = signature.match(/\(param/g)?.map((_, index) => `(local.get ${index})`) ?? []
  const call = `(call_indirect ${target} ${operands.join(' ')} (i32.const ${slot}))`
  return { text: `(func ${name} ${signature} ${call})`, signature, callees: [] }
}

/**
 * @param {Map<string, Definition>} functions
 * @param {string[]} roots
 * @param {(name: string) => boolean} isFollowed Whether a function's calls count.
 */
function findReachable(functions, roots, isFollowed) {
  const reached = new Set(roots)
  for (const name of reached) {
    if (isFollowed(name))
      for (const callee of functions.get(name)?.callees ?? []) reached.add(callee)
  }
  return new Map([...functions].filter(([name]) => reached.has(name)))
}

/**
 * What a side module has in place of a field of the core module.
 * @param {string} field
 * @param {Exports} exports
 */
function redeclare(field, exports) {
  const [kind, name = '', type = ''] = STATE.exec(field)?.slice(1).filter(Boolean) ?? []
  if (kind) return [exports.share(kind, name, type)]
  return /^\((type|global) /.test(field) ? [field] : []
}

/** @param {string[]} fields */
function writeModule(fields) {
  /** @param {string} field */
  const isImport = (field) => field.startsWith('(import')
  const ordered = [...fields.filter(isImport), ...fields.filter((field) => !isImport(field))]
  return `(module\n${ordered.join('\n')}\n)\n`
}
