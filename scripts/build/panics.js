// A panic in the module ends in a trap, and nothing prints its message. Trapping at once lets
// wasm-opt drop the code that passes and formats messages, and leaves every check in place.
import { Failure } from '../system/log.js'
import { findFunctions } from './names.js'
import { encodeNumber, Reader, rewriteSections, withLength } from './sections.js'

/** Functions of the standard library that never return, or that only a panic calls. */
const PANICS = new RegExp(
  `^(${[
    'core::panicking::',
    'core::(option|result)::(unwrap|expect)_failed',
    'core::slice::index::\\w+_fail\\b',
    'core::slice::copy_from_slice_impl::len_mismatch_fail',
    'core::str::slice_error_fail',
    'core::cell::panic_already',
    'alloc::raw_vec::(handle_error|capacity_overflow)',
    'alloc::alloc::handle_alloc_error',
    '<?std::panicking::',
    'bytemuck::internal::something_went_wrong',
    '<.* as core::fmt::Debug>::fmt',
  ].join('|')})`,
)
/**
 * Code that the linker keeps only because its address is taken, by a panic or by js-sys. It is dead
 * unless the crate, as LLVM's text, shows a use.
 */
const UNUSED = [
  {
    use: /^; (alloc::fmt::format|core::fmt::write|.* as core::fmt::Write>)/m,
    names:
      /^(core::fmt::write$|<(alloc::string::String|core::fmt::builders::\w+) as core::fmt::Write>|<(&str|u\d+|(core::cell|bytemuck)::\w+) as core::fmt::Display>)/,
  },
  {
    use: /^; .*(wasm_bindgen::(convert::)?closures?|js_sys::futures)::/m,
    names: /^(wasm_bindgen::convert::closures|js_sys::futures)::/,
  },
]
const CODE_SECTION = 10
const DATA_SECTION = 11
const I32_CONST = 0x41
const END = 0x0b
/** A pointer to a path, its length, a line and a column. */
const LOCATION_BYTES = 16
/** No locals, `unreachable`, `end`. */
const TRAP = Buffer.from([0, 0x00, END])

/**
 * The same module, with a trap as the body of each panicking function, and no panic locations.
 * @param {Buffer<ArrayBuffer>} wasm It must have its demangled names.
 * @param {string} ir The crate as LLVM's text.
 */
export function trapOnPanic(wasm, ir) {
  const unused = UNUSED.filter(({ use }) => !use.test(ir)).map(({ names }) => names)
  const patterns = [PANICS, ...unused]
  const panics = new Set(findFunctions(wasm, (name) => patterns.some((it) => it.test(name))))
  if (panics.size === 0) throw new Failure('Expected core::panicking in the module, found none.')
  return rewriteSections(wasm, (id, content) => {
    if (id === DATA_SECTION) eraseLocations(content)
    return id === CODE_SECTION ? replaceBodies(content, panics) : content
  })
}

/**
 * @param {Buffer} code
 * @param {Set<number>} positions
 */
function replaceBodies(code, positions) {
  const reader = new Reader(code)
  const bodies = Array.from({ length: reader.number() }, (_, position) => {
    const body = reader.bytes()
    return withLength(positions.has(position) ? TRAP : body)
  })
  return Buffer.concat([encodeNumber(bodies.length), ...bodies])
}

/**
 * Zeroes each `core::panic::Location` and its path, which only a panic's message would read. They
 * take space, and the paths name the builder's folders.
 * @param {Buffer} section The data section, which is changed in place.
 */
function eraseLocations(section) {
  const segments = readSegments(section)
  /** @type {Buffer[]} */
  const found = []
  for (const { address, bytes } of segments) {
    for (let at = -address & 3; at + LOCATION_BYTES <= bytes.length; at += 4) {
      const [pointer, length] = [bytes.readUInt32LE(at), bytes.readUInt32LE(at + 4)]
      const home = segments.findLast((segment) => segment.address <= pointer)
      const path = home?.bytes.subarray(pointer - home.address).subarray(0, length + 1)
      if (!path || !isSourcePath(path, length)) continue
      found.push(bytes.subarray(at, at + LOCATION_BYTES), path)
    }
  }
  if (found.length === 0) throw new Failure('Expected panic locations in the module, found none.')
  for (const bytes of found) bytes.fill(0)
}

/**
 * The compiler ends a location's path with a zero byte, which a `str` does not have.
 * @param {Buffer} bytes
 * @param {number} length Without that byte.
 */
function isSourcePath(bytes, length) {
  return bytes.indexOf(0) === length && bytes.toString('latin1').endsWith('.rs\0')
}

/**
 * The segments, which the linker sorts by address.
 * @param {Buffer} section
 */
function readSegments(section) {
  const reader = new Reader(section)
  return Array.from({ length: reader.number() }, () => {
    const [mode, instruction, address] = [reader.number(), reader.number(), reader.number()]
    if (mode !== 0 || instruction !== I32_CONST || reader.number() !== END) {
      throw new Failure('Expected data segments at constant addresses, found another kind.')
    }
    return { address, bytes: reader.bytes() }
  })
}
