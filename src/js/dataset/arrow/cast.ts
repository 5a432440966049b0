// Widens the values of a file's leaf to the dataset's type. Both have had the type options applied,
// so a decimal may be text or a float here, and an int64 a float.

import { quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import type { DataType } from '../../base/types.js'
import type { WasmOutputField } from '../../engine/bindings.js'
import { divideDown, type Scalar, scalarToFloat } from '../../file/filter/scalar.js'
import { formatDecimal } from '../../values/format.js'
import { formatType } from '../../values/types.js'
import { NANOSECONDS } from '../../values/units.js'
import { decodeUtf8 } from '../../values/utf8.js'
import { isValid, type Vector } from '../../values/vectors.js'
import { scaleOf } from '../schema/widen.js'
import { createOffsets, createStrings, createVector } from './build.js'
import { entryType, fitsType, numberReader, slotBytes, writeNumbers } from './numbers.js'

type Cast = (vector: Vector) => Vector

/** For plain values, or the entries of a dictionary. Nothing if they can stay as they are. */
export function chooseCast(
  source: WasmOutputField,
  target: WasmOutputField,
  replacesInvalidUtf8: boolean,
): Cast | undefined {
  const [from, to] = [entryType(source.dataType), entryType(target.dataType)]
  const stored = target.storedType
  if (stored.kind === 'binary' && from.kind !== to.kind && from.kind !== 'utf8') {
    return (vector) => {
      const offsets =
        from.kind === 'fixedSizeBinary'
          ? createOffsets(vector.length, () => from.byteWidth)
          : vector.offsets
      const bytes = { ...vector, offsets }
      return to.kind === 'utf8' ? checkText(bytes, target, replacesInvalidUtf8) : bytes
    }
  }
  const addedDigits = to.kind === 'float' ? 0 : scaleOf(stored) - scaleOf(source.storedType)
  const [fromStep, toStep] = [from, to].map((it) => ('unit' in it ? NANOSECONDS[it.unit] : 1n))
  const isSameKind = from.kind === to.kind || to.kind === 'binary'
  if (isSameKind && slotBytes(from) === slotBytes(to) && fromStep === toStep && !addedDigits)
    return undefined

  const factor = (fromStep as bigint) * 10n ** BigInt(addedDigits)
  return (vector) => {
    const read = from.kind === 'utf8' ? unscaledReader(vector) : numberReader(from, vector.data)
    const rescale = (slot: number): bigint => {
      if (!isValid(vector, slot)) return 0n
      const count = divideDown(BigInt(read(slot)) * factor, toStep as bigint)
      if (!('unit' in to) || fitsType(count, to)) return count
      throw outOfRange(target, `${read(slot)} of ${formatType(from)}`, 'Read the file apart')
    }
    if (to.kind === 'utf8') {
      const texts = Array.from({ length: vector.length }, (_, slot) =>
        new TextEncoder().encode(formatDecimal(rescale(slot), scaleOf(stored))),
      )
      const { offsets, data } = createStrings(texts)
      return { ...vector, offsets, data }
    }
    return { ...vector, data: writeNumbers(to, vector.length, factor === toStep ? read : rescale) }
  }
}

/** For `binaryAsString`, which a scan applies only to plain binary columns. */
function checkText(vector: Vector, { name }: WasmOutputField, replaces: boolean): Vector {
  const texts = Array.from({ length: vector.length }, (_, slot) => {
    const text = decodeUtf8(
      vector.data.subarray(vector.offsets[slot], vector.offsets[slot + 1]),
      replaces,
    )
    if (text !== undefined) return new TextEncoder().encode(text)
    throw new ParquetError(
      'OUT_OF_RANGE',
      `In column ${quote(name)}: A value is not UTF-8. Leave out binaryAsString, or pass invalidUtf8: 'replace'.`,
      { column: name },
    )
  })
  const { offsets, data } = createStrings(texts)
  return { ...vector, offsets, data }
}

/** A decimal's text has all the digits of its scale. */
function unscaledReader({ offsets, data }: Vector): (slot: number) => bigint {
  return (slot) =>
    BigInt(decodeUtf8(data.subarray(offsets[slot], offsets[slot + 1]))?.replace('.', '') ?? 0)
}

/** A vector of one value, from a scalar of the field's stored type. */
export function castScalar(scalar: Scalar, target: WasmOutputField): Vector {
  const [stored, to] = [target.storedType, entryType(target.dataType)]
  if (typeof scalar === 'string') {
    const bytes = scalarToBytes(scalar)
    const text = to.kind === stored.kind ? undefined : decodeUtf8(bytes, true)
    return createStrings([text === undefined ? bytes : new TextEncoder().encode(text)])
  }
  if (to.kind === 'bool') return createVector(1, { data: Uint8Array.of(Number(scalar)) })
  const text = formatDecimal(scalar, scaleOf(stored))
  if (to.kind === 'utf8') return createStrings([new TextEncoder().encode(text)])
  let value: number | bigint = scalar
  if (stored.kind === 'float') value = scalarToFloat(scalar)
  else if (to.kind === 'float') value = Number(text)
  if (stored.kind === 'int' && BigInt(value) !== scalar)
    throw outOfRange(target, text, "Leave out int64: 'float64'")
  return createVector(1, { data: writeNumbers(to, 1, () => value) })
}

export function scalarToBytes(scalar: string): Uint8Array {
  return Uint8Array.from(scalar, (character) => character.charCodeAt(0))
}

function outOfRange(
  field: { name: string; dataType: DataType },
  value: string,
  remedy: string,
): ParquetError {
  const { name, dataType } = field
  return new ParquetError(
    'OUT_OF_RANGE',
    `In column ${quote(name)}: ${value} does not fit ${formatType(dataType)}. ${remedy}.`,
    { column: name },
  )
}
