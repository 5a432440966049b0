// Random filters, whose literals lie at, beside and far from a file's own values.

const ODD_NUMBERS = [0, -0, 0.1, -4.5, 1000, 2 ** 31, 2 ** 53, 2 ** 63, 2 ** 64, -1e30, 1e-9, 1e60]
ODD_NUMBERS.push(Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY)
ODD_NUMBERS.push(0n, -1n, 2n ** 63n, -(2n ** 63n) - 1n, 2n ** 200n)
const COMPARISONS = ['$eq', '$eq', '$ne', '$lt', '$lte', '$gt', '$gte']

export function times(count, make) {
  return Array.from({ length: count }, make)
}

/** `columns` are those of naive.js. */
export function randomFilter(random, columns) {
  const paths = Object.keys(columns)
  // Tests that share a column are merged, so some filters keep to a few.
  const chosen = times(random.pick([1, 2, 8]), () => random.pick(paths))
  const entry = (depth) => {
    const key = depth > 0 && random.pick(['$and', '$or', '$or', '$nor', '$not', false])
    if (key === '$not') return [key, filter(depth - 1)]
    if (key) return [key, times(random.pick([0, 1, 2, 2, 2, 3, 3]), () => filter(depth - 1))]
    const path = random.pick(chosen)
    return [path, randomCondition(random, columns[path])]
  }
  const filter = (depth) => Object.fromEntries(times(random.pick([1, 1, 1, 2]), () => entry(depth)))
  return filter(random.pick([0, 0, 1, 1, 2]))
}

/** A long `$or` or `$nor` of clauses on a few columns, such as a list of composite keys. */
export function randomClauses(random, columns) {
  const paths = times(3, () => random.pick(Object.keys(columns)))
  const entry = (path) => [path, randomCondition(random, columns[path])]
  const clause = () => Object.fromEntries(paths.slice(random.below(8) === 0 ? 1 : 0).map(entry))
  return { [random.pick(['$or', '$nor'])]: times(8 + random.below(8), clause) }
}

function randomCondition(random, column) {
  if (column.kind === 'struct' || random.below(12) === 0)
    return random.pick([null, { $eq: null }, { $ne: null }, { $not: { $eq: null } }])
  const literal = () => randomLiteral(random, column)
  const entry = () => {
    const name = random.pick([...COMPARISONS, '$in', '$nin', '$not'])
    if (name === '$not') return [name, randomCondition(random, column)]
    return [name, name.endsWith('in') ? times(random.below(5), literal) : literal()]
  }
  if (random.below(6) === 0) return literal()
  return Object.fromEntries(times(random.pick([1, 1, 1, 2]), entry))
}

function randomLiteral(random, column) {
  column.values ??= column.cells.filter((cell) => cell !== null)
  const cell = random.pick(column.values)
  const forms = FORMS[column.kind]
  if (/integer|float|decimal/.test(column.kind) && random.below(6) === 0)
    return random.pick(ODD_NUMBERS)
  return random.pick(forms(cell, BigInt(random.pick([0, 0, 0, 1, -1])), column))
}

/** The ways to write a cell, or a value that is `nudge` away. A column of nulls has no cell. */
const FORMS = {
  bool: () => [true, false],
  integer: (cell = 0n, nudge) => [cell + nudge, Number(cell + nudge), Number(cell) + 0.5],
  float(cell = 0, nudge) {
    const whole = Number.isFinite(cell) ? [BigInt(Math.round(cell))] : []
    return [cell, cell + Number(nudge) / 1000, Number(cell.toFixed(1)), ...whole]
  },
  decimal(cell = 0n, nudge, { scale }) {
    const text = `${cell * 10n + nudge}e-${scale + 1}`
    return [text, Number(text), Number(text).toFixed(scale), cell / 10n ** BigInt(scale)]
  },
  instant(cell = 0n, nudge, { nanos }) {
    const exact = cell * BigInt(nanos) + nudge
    const text = formatNanos(exact)
    const zoned = `${formatNanos(exact + 19_800n * 10n ** 9n)}+05:30`
    return [cell + nudge, new Date(`${text}Z`), text, `${text}Z`, zoned, text.slice(0, 10)]
  },
  time(cell = 0n, nudge, { nanos }) {
    const text = formatNanos(cell * BigInt(nanos) + nudge).slice(11)
    return [cell + nudge, Number(cell) + 0.5, text, text.slice(0, 5)]
  },
  bytes(cell = Buffer.of(), nudge) {
    const near = [cell.subarray(0, -1), cell, Buffer.of(...cell, 0)][Number(nudge) + 1]
    return [new Uint8Array(near), near.toString()]
  },
  uuid(cell, nudge) {
    const near = Uint8Array.of(...cell.subarray(0, 15), cell[15] + Number(nudge))
    const digits = Buffer.from(near).toString('hex')
    const text = digits.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
    return [near, text, text.toUpperCase()]
  },
}

function formatNanos(nanos) {
  const fraction = ((nanos % 10n ** 9n) + 10n ** 9n) % 10n ** 9n
  const date = new Date(Number((nanos - fraction) / 1_000_000n))
  return `${date.toISOString().slice(0, 19)}.${String(fraction).padStart(9, '0')}`
}
