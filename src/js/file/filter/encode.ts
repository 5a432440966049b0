// Writes what src/filter/decode.rs reads. Numbers are little-endian u32s.
//
//   AND or OR:  0 or 1, the count of operands, the operands
//   test:       2, the field's id, whether a null matches, the predicate
//   intervals:  whether the lowest values match, the count of endpoints, and each with its length

import type { Work } from '../../base/clock.js'
import type { Normalized, Predicate } from './expression.js'
import { PIECE_LENGTH } from './intervals.js'
import { encodedLength, encodeScalar, type Scalar } from './scalar.js'

const TAGS = { and: 0, or: 1, test: 2 }

export function* encodeFilter(root: Normalized): Work<Uint8Array> {
  const writer = new Writer()
  yield* encodeExpression(root, writer)
  return writer.finish()
}

function* encodeExpression(expression: Normalized, writer: Writer): Work<void> {
  writer.number(TAGS[expression.kind])
  if (expression.kind === 'test') {
    writer.number(expression.column.id)
    writer.number(expression.matchesNull ? 1 : 0)
    yield* encodePredicate(expression.predicate, writer)
  } else {
    writer.number(expression.operands.length)
    for (const operand of expression.operands) yield* encodeExpression(operand, writer)
  }
}

function* encodePredicate({ hasLowest, endpoints }: Predicate, writer: Writer): Work<void> {
  writer.number(hasLowest ? 1 : 0)
  writer.number(endpoints.length)
  for (let start = 0; start < endpoints.length; start += PIECE_LENGTH) {
    if (start > 0) yield
    for (const endpoint of endpoints.slice(start, start + PIECE_LENGTH)) writer.scalar(endpoint)
  }
}

class Writer {
  #view = new DataView(new ArrayBuffer(64))
  #length = 0

  number(value: number): void {
    const start = this.#reserve(4)
    this.#view.setUint32(start, value, true)
  }

  scalar(scalar: Scalar): void {
    const length = encodedLength(scalar)
    this.number(length)
    const start = this.#reserve(length)
    encodeScalar(scalar, this.#view, start, length)
  }

  finish(): Uint8Array {
    return new Uint8Array(this.#view.buffer, 0, this.#length)
  }

  #reserve(length: number): number {
    if (this.#length + length > this.#view.byteLength) {
      const larger = new Uint8Array(2 * (this.#length + length))
      larger.set(this.finish())
      this.#view = new DataView(larger.buffer)
    }
    this.#length += length
    return this.#length - length
  }
}
