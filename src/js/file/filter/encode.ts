// Writes what src/filter/decode.rs reads. Numbers are little-endian u32s, and a scalar has its
// length before it.
//
//   AND, OR:    its tag, the count of operands, the operands
//   any:        its tag, the list's id, whether it is negated, the expression for an element
//   test:       its tag, the field's id, whether a null matches, the predicate
//   box:        its tag, the field's id, whether it is negated, and what `encodeBox` adds
//   predicate:  its tag, whether it is negated, and then
//                 for intervals or a list, the count of scalars and the scalars
//                 for contains, the bytes as a scalar
//                 for a pattern, its number

import type { Work } from '../../base/clock.js'
import type { WasmReadOptions } from '../../engine/bindings.js'
import { GEOMETRY_TYPES } from '../../values/geometry-types.js'
import type { Column } from '../footer/columns.js'
import type { Normalized, Predicate } from './expression.js'
import { encodedLength, encodeScalar, type Scalar } from './scalar.js'

const TAGS = { and: 0, or: 1, test: 2, any: 3, box: 4 }
const PREDICATE_TAGS = { intervals: 0, list: 1, contains: 2, pattern: 3 }
const EDGES_TAGS = { planar: 0, spherical: 1, ellipsoidal: 2 }
const UNKNOWN_BOX = [Number.NaN, Number.NaN, Number.NaN, Number.NaN]
/** Converting this many literals of a list takes a few milliseconds. */
const PIECE_LENGTH = 4096

export function* encodeFilter(
  root: Normalized,
): Work<Pick<WasmReadOptions, 'filter' | 'patterns' | 'hasBox'>> {
  const writer = new Writer()
  yield* encodeExpression(root, writer)
  return {
    filter: writer.bytes(),
    hasBox: writer.hasBox,
    ...(writer.patterns.length > 0 && { patterns: writer.patterns }),
  }
}

function* encodeExpression(expression: Normalized, writer: Writer): Work<void> {
  const tag = TAGS[expression.kind]
  if (expression.kind === 'test') {
    const { column, predicate, matchesNull } = expression
    if (predicate.kind === 'box') {
      writer.hasBox = true
      writer.numbers(TAGS.box, column.id, predicate.isNegated)
      encodeBox(predicate.box, column, writer)
    } else {
      writer.numbers(tag, column.id, matchesNull)
      yield* encodePredicate(predicate, writer)
    }
  } else if (expression.kind === 'any') {
    writer.numbers(tag, expression.column.id, expression.isNegated)
    yield* encodeExpression(expression.element, writer)
  } else {
    writer.numbers(tag, expression.operands.length)
    for (const operand of expression.operands) yield* encodeExpression(operand, writer)
  }
}

/** The box that is asked for, and what the file declares of the column. */
function encodeBox(box: number[], { geometry }: Column, writer: Writer): void {
  const { bbox = UNKNOWN_BOX, types = [], edges = 'planar', native, covering } = geometry ?? {}
  writer.doubles(...box, ...bbox)
  writer.numbers(types.reduce((bits, type) => bits | (1 << type), 0))
  writer.numbers(EDGES_TAGS[edges === 'planar' || edges === 'spherical' ? edges : 'ellipsoidal'])
  // Native coordinates of an unknown type are taken as lines, so that all of them count.
  writer.numbers(native ?? GEOMETRY_TYPES.indexOf('LineString'))
  writer.numbers(covering !== undefined, ...(covering ?? []))
}

function* encodePredicate(
  predicate: Exclude<Predicate, { kind: 'box' }>,
  writer: Writer,
): Work<void> {
  writer.numbers(PREDICATE_TAGS[predicate.kind], predicate.isNegated)
  switch (predicate.kind) {
    case 'intervals':
      writer.numbers(predicate.endpoints.length)
      for (const [at, endpoint] of predicate.endpoints.entries()) {
        writer.scalar(endpoint)
        if (at % PIECE_LENGTH === PIECE_LENGTH - 1) yield
      }
      break
    case 'list': {
      const countAt = writer.reserve(4)
      let count = 0
      for (let at = 0; at < predicate.length; at++) {
        const value = predicate.valueAt(at)
        if (value !== undefined) writer.scalar(value)
        if (value !== undefined) count++
        if (at % PIECE_LENGTH === PIECE_LENGTH - 1) yield
      }
      writer.view.setUint32(countAt, count, true)
      break
    }
    case 'contains':
      writer.scalar(predicate.bytes)
      break
    case 'pattern':
      writer.numbers(writer.patterns.push(predicate.pattern) - 1)
  }
}

class Writer {
  readonly patterns: RegExp[] = []
  hasBox = false
  view = new DataView(new ArrayBuffer(64))
  #length = 0

  numbers(...values: (number | boolean | undefined)[]): void {
    for (const value of values) {
      const start = this.reserve(4)
      this.view.setUint32(start, Number(value ?? 0), true)
    }
  }

  doubles(...values: number[]): void {
    for (const value of values) {
      const start = this.reserve(8)
      this.view.setFloat64(start, value, true)
    }
  }

  scalar(scalar: Scalar): void {
    const length = encodedLength(scalar)
    const start = this.reserve(4 + length)
    this.view.setUint32(start, length, true)
    encodeScalar(scalar, this.view, start + 4, length)
  }

  bytes(): Uint8Array {
    return new Uint8Array(this.view.buffer, 0, this.#length)
  }

  /** Returns where the new bytes start. It may replace `view`. */
  reserve(length: number): number {
    if (this.#length + length > this.view.byteLength) {
      const larger = new Uint8Array(2 * (this.#length + length))
      larger.set(this.bytes())
      this.view = new DataView(larger.buffer)
    }
    this.#length += length
    return this.#length - length
  }
}
