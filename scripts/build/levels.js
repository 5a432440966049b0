// A read spends its time in a small part of the crate, so the rest is compiled for size. Stable Rust
// sets one level for a whole crate, but LLVM can take attributes for single functions from a file.
import { Failure } from '../system/log.js'
import { findSide } from './sides.js'

/** Loops over bytes and runs keep the crate's level in every module. */
const HOTTEST = anyOf([
  /marquetry::(buffer|codec|encoding|kernel|thrift::skip)::/,
  /\b(brotli_decompressor|crc|lz4_flex|simdutf8|snap|xxhash_rust|zlib_rs)::/,
])
/** So do those over values and chunks, unless the module favours size. */
const HOT = anyOf([
  HOTTEST,
  /marquetry::(thrift|format::chunk)::/,
  /marquetry::column::(convert|indexed|layers|level_block|merge|open_page|selection|text)::/,
  /ColumnReader>::(pick_values|read|read_levels|step)\b/,
  /marquetry::filter::(clause_table|intervals|predicate|scalar)::/,
  /marquetry::geometry::(envelope|geoarrow::Writer|numbers|wkb)\b|BoxPredicate>::test\b/,
  /marquetry::scan::geometry::/,
])
/** Work for each file, row group or batch is made as small as it can be. */
const COLD = anyOf([
  /marquetry::(encryption|ipc|page|plan|schema|wasm)::/,
  /marquetry::order::(permutation|top_k)::|Keys>::(keep_best|finish|sorted)(::\{closure#0\})?$/,
  /\bmemchr::arch::all::/,
  /marquetry::scan::(?!assemble::(are_equal|check_keys|keeps_gaps)|evaluator::Evaluator>::evaluate::\{closure)/,
  /marquetry::format::(element|footer|logical|statistics|writer)::/,
  /marquetry::column::(chunk|known_pages|offset_index|output)::/,
  /marquetry::filter::(Filter\b|bounds|decode|expression|points)/,
  /\b(base64|js_sys|serde\w*|wasm_bindgen)::/,
])
/** The same goes for these, in any module. */
const SETUP = anyOf([
  /^core::ptr::drop_in_place|once_cell::/,
  /^<marquetry::(filter|scan)::[\w:]+>::(clause|decode|judge|new|of|scalar)\b/,
  /^<marquetry::(column::\w+|encoding::values)::\w+>::(new|open|restart|rewind|start_chunk)$/,
  /^marquetry::buffer::bytes::try_push/,
])
/** The standard library's generic code, unless it is made for a closure, which may be a loop's body. */
const STANDARD = /^<*(core|alloc)::(?!.*\{closure)/

/** A definition in LLVM's text, after the comment with its demangled name. */
const DEFINITION = /^(?:; (.+)\n)?; Function Attrs:.*\ndefine [^@]*@"?([^"(]+)/gm

/** @param {RegExp[]} patterns */
function anyOf(patterns) {
  return new RegExp(patterns.map(({ source }) => source).join('|'))
}

/**
 * @param {string} name With the types and closures that a generic function is made for.
 * @param {boolean} favoursSize
 */
function chooseAttributes(name, favoursSize) {
  const isHot = (favoursSize ? HOTTEST : HOT).test(name) && !STANDARD.test(name)
  // The standard library's code may end up inside a hot loop.
  const isCold = COLD.test(name) || (favoursSize && /^<?marquetry::/.test(name))
  if (SETUP.test(name) || (isCold && !isHot)) return ['optsize', 'minsize']
  // In between lies the work for each page or run, and all that is not listed.
  return isHot ? [] : ['optsize']
}

/**
 * The text of a file for LLVM's `-forceattrs-csv-path`.
 * @param {string} ir The crate as LLVM's text, before any optimisation.
 */
export function listAttributes(ir, favoursSize = false) {
  // Only the exports to JavaScript have no mangled name.
  const lines = [...ir.matchAll(DEFINITION)].flatMap(([, name = 'marquetry::wasm::', symbol]) =>
    [...chooseAttributes(name, favoursSize), ...(findSide(name) ? ['noinline'] : [])].map(
      (attribute) => `${symbol},${attribute}\n`,
    ),
  )
  if (lines.length === 0) throw new Failure("Expected functions in LLVM's text, found none.")
  return lines.join('')
}
