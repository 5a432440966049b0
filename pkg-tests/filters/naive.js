// Filters as docs/filters.md words them, row by row, over cells that pyarrow has read.
import { listCells } from '../support/oracle.js'

const PARSERS = { float: Number, bytes: fromHex, uuid: fromHex, bool: Boolean, struct: Boolean }

/** Columns by path. A cell is null, a boolean, a number, a Buffer or a bigint that counts units. */
export async function loadColumns(path) {
  const columns = await listCells(path)
  for (const column of Object.values(columns)) {
    const parse = PARSERS[column.kind] ?? BigInt
    column.cells = column.cells.map((cell) => (cell === null ? null : parse(cell)))
  }
  return columns
}

export function findRows(columns, filter) {
  const test = compile(filter, columns)
  const rows = Array.from(Object.values(columns)[0].cells.keys())
  return rows.filter((row) => test(row) === true)
}

// SQL's logic, in which null stands for unknown.
const not = (test) => (input) => {
  const truth = test(input)
  return truth === null ? null : !truth
}
const any = (tests) => (input) => {
  let result = false
  for (const test of tests) {
    const truth = test(input)
    if (truth === true) return true
    if (truth === null) result = null
  }
  return result
}
const all = (tests) => not(any(tests.map(not)))

function compile(filter, columns) {
  const inner = (part) => compile(part, columns)
  return all(
    Object.entries(filter).map(([key, value]) => {
      if (key === '$and') return all(value.map(inner))
      if (key === '$or') return any(value.map(inner))
      if (key === '$nor') return not(any(value.map(inner)))
      if (key === '$not') return not(inner(value))
      const test = compileCondition(value, columns[key])
      return (row) => test(columns[key].cells[row])
    }),
  )
}

function compileCondition(condition, column) {
  if (condition?.constructor !== Object) return compileOperator('$eq', condition, column)
  return all(Object.entries(condition).map(([name, it]) => compileOperator(name, it, column)))
}

const HOLDS = {
  $eq: (order) => order === 0,
  $lt: (order) => order < 0,
  $lte: (order) => order <= 0,
  $gt: (order) => order > 0,
  $gte: (order) => order >= 0,
}

function compileOperator(name, operand, column) {
  if (name === '$not') return not(compileCondition(operand, column))
  if (name === '$ne') return not(compileOperator('$eq', operand, column))
  if (name === '$nin') return not(compileOperator('$in', operand, column))
  if (operand === null) return (cell) => cell === null
  if (name === '$in') {
    const test = any(operand.map((item) => compileOperator('$eq', item, column)))
    return (cell) => (cell === null ? null : test(cell))
  }
  const compare = comparer(operand, column)
  return (cell) => (cell === null ? null : HOLDS[name](compare(cell)))
}

/** JavaScript compares a bigint with a number exactly. */
const order = (a, b) => (a < b ? -1 : a > b ? 1 : a <= b ? 0 : Number.NaN)

function comparer(literal, { kind, bits, scale, nanos }) {
  if (kind === 'bytes' || kind === 'uuid') {
    const isUuidText = kind === 'uuid' && typeof literal === 'string'
    const bytes = isUuidText ? fromHex(literal.replaceAll('-', '')) : Buffer.from(literal)
    return (cell) => Buffer.compare(cell, bytes)
  }
  if (kind === 'decimal' && Number.isFinite(Number(literal))) {
    const exact = timesTenTo(100, String(literal))
    const factor = 10n ** BigInt(100 - scale)
    return (cell) => order(cell * factor, exact)
  }
  if (nanos && (literal instanceof Date || typeof literal === 'string')) {
    const exact = toNanos(literal, kind)
    return (cell) => order(cell * BigInt(nanos), exact)
  }
  const value = bits && typeof literal === 'number' ? round(literal, bits) : literal
  return (cell) => order(cell, value)
}

function timesTenTo(power, text) {
  const [digits, exponent = 0] = text.split('e')
  const [whole, fraction = ''] = digits.split('.')
  return BigInt(whole + fraction) * 10n ** BigInt(power + Number(exponent) - fraction.length)
}

function toNanos(literal, kind) {
  if (literal instanceof Date) return BigInt(literal.getTime()) * 1_000_000n
  const text = kind === 'time' ? `1970-01-01T${literal}` : literal
  const [, clock, fraction = '.0', zone = 'Z'] = /^(.*?)(\.\d+)?(Z|[+-]\d\d:\d\d)?$/.exec(text)
  const millis = Date.parse(clock.includes('T') ? clock + zone : clock)
  return BigInt(millis) * 1_000_000n + timesTenTo(9, `0${fraction}`)
}

function round(value, bits) {
  if (bits === 64 || !Number.isFinite(value)) return value
  if (bits === 32) return Math.fround(value)
  let step = 2 ** -24
  while (Math.abs(value) / step >= 2048) step *= 2
  const steps = Math.abs(value) / step
  const nearest = (steps % 2 === 0.5 ? Math.floor(steps) : Math.round(steps)) * step
  return Math.sign(value) * (nearest > 65_504 ? Number.POSITIVE_INFINITY : nearest)
}

function fromHex(text) {
  return Buffer.from(text, 'hex')
}
