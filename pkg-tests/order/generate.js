// Random reads of the files of writers/filters.py, each with the SQL that means the same.
import { times } from '../filters/generate.js'

export const ROWS = 6144
export const KEYS = [
  ...['id', 'bool', 'int8', 'uint16', 'int32', 'uint32', 'int64', 'uint64', 'float32', 'float64'],
  ...['decimal7', 'decimal15', 'decimal30', 'text', 'label', 'binary', 'date', 'micros', 'time64'],
  ...['user.age', 'user.home.city'],
]
const NEEDLES = ['', 'a', 'ab', 'b', 'ba', 'z', 'zzé', 'é', '🙂', 'éa', 'q']
const PATTERNS = ['^a', 'b$', 'A.?B', '^(a|é)+$', 'z{70}é', '^$']

const quoted = (path) => path.replace(/[^.]+/g, '"$&"')

/** SQL's ANY is null if no element matches and one is null, where `$any` is false. */
const some = (list, test) => `len(list_filter(${list}, lambda e: ${test})) > 0`

function randomText(random, value) {
  const [needle, pattern] = [random.pick(NEEDLES), random.pick(PATTERNS)]
  const matches = (flags) => `regexp_matches(${value}, '${pattern}', '${flags}')`
  return random.pick([
    [{ $startsWith: needle }, `starts_with(${value}, '${needle}')`],
    [{ $contains: needle }, `contains(${value}, '${needle}')`],
    [{ $regex: new RegExp(pattern, 'gu') }, matches('c')],
    [{ $regex: pattern, $options: 'iu' }, matches('i')],
  ])
}

function randomNumber(random, value) {
  const number = random.below(110)
  const list = times(random.pick([3, 300]), () => random.below(random.pick([100, 2000])))
  return random.pick([
    [number, `${value} = ${number}`],
    [{ $gt: number }, `${value} > ${number}`],
    [{ $gte: number, $lt: number + 9 }, `${value} BETWEEN ${number} AND ${number + 8}`],
    [{ $ne: number }, `${value} != ${number}`],
    [{ $in: list }, `${value} IN (${list})`],
    [{ $nin: list }, `${value} NOT IN (${list})`],
    [null, `${value} IS NULL`],
  ])
}

function randomTest(random, has) {
  const plain = (path, make) => {
    const [condition, sql] = make(random, quoted(path))
    return [{ [path]: condition }, sql]
  }
  const inList = (path, [condition, sql], list = quoted(path)) => [
    { [path]: { $any: condition } },
    some(list, sql),
  ]
  const digit = random.below(10)
  const [value, valueSql] = randomNumber(random, 'e.value')
  const choices = [
    plain('id', randomNumber),
    plain('text', randomText),
    plain('label', randomText),
    plain('user.home.city', randomText),
    plain('user.age', randomNumber),
    [{ float64: { $lt: digit / 4 } }, `float64 < ${digit / 4}`],
    [{ list: null }, 'list IS NULL'],
    [{ 'user.tags': { $ne: null } }, '"user".tags IS NOT NULL'],
    inList('list', randomNumber(random, 'e')),
    inList('user.tags', [{ $contains: `${digit}` }, `contains(e, '${digit}')`]),
    inList('user.tags', [{ $or: [`1${digit}`, null] }, `e = '1${digit}' OR e IS NULL`]),
    inList(
      'map',
      [{ key: { $gt: 1000 * digit }, value }, `e.key > ${1000 * digit} AND ${valueSql}`],
      'map_entries("map")',
    ),
  ]
  return random.pick(choices.filter(([filter]) => has(Object.keys(filter)[0])))
}

/** Joins the tests that `makeTest` gives, each a filter and its SQL. */
export function randomFilterAndSql(random, makeTest, depth = random.pick([0, 0, 1, 2])) {
  if (depth === 0) return makeTest()
  const [[left, leftSql], [right, rightSql]] = times(2, () =>
    randomFilterAndSql(random, makeTest, depth - 1),
  )
  return random.pick([
    [{ $not: left }, `NOT (${leftSql})`],
    [{ $and: [left, right] }, `(${leftSql}) AND (${rightSql})`],
    [{ $or: [left, right] }, `(${leftSql}) OR (${rightSql})`],
  ])
}

function randomTake(random) {
  const start = random.below(ROWS)
  const near = () => Math.min(start + random.below(400), ROWS - 1)
  const rows = times(
    random.pick([0, 1, 5, 50, 3000]),
    random.pick([near, () => random.below(ROWS)]),
  )
  return random.pick([
    rows,
    rows.toSorted((a, b) => a - b),
    [...new Set(rows)].sort((a, b) => a - b),
  ])
}

/** `names` are the file's columns. */
export function randomRead(random, names) {
  const has = (path) => names.includes(path.split('.')[0])
  const sometimes = (odds, make) => (random.below(odds) === 0 ? make() : undefined)
  const size = () => random.below(random.pick([3, 30, 300, 7000]))
  const keys = times(random.pick([0, 1, 1, 1, 2, 3]), () => ({
    column: random.pick(KEYS.filter(has)),
    descending: random.below(2) === 0,
    nullsFirst: random.below(3) === 0,
  }))
  const take = sometimes(3, () => randomTake(random))
  const [filter, where = 'true'] =
    sometimes(2, () => randomFilterAndSql(random, () => randomTest(random, has))) ?? []
  const paths = [...names, ...['user.tags', 'user.home.city', 'list', 'user'].filter(has)]
  const options = {
    columns: [...new Set(times(random.below(5), () => random.pick(paths)))],
    take: take && random.pick([take, Uint32Array.from(take), take.map(BigInt)]),
    rowGroups: take ? undefined : sometimes(6, () => times(2, () => random.below(3))),
    filter,
    orderBy: keys,
    offset: sometimes(3, size),
    limit: sometimes(2, size),
    batchSize: sometimes(2, () => random.pick([7, 64, 1000, 1025])),
    dictionary: sometimes(3, () => random.below(4) > 0),
  }
  const from = take
    ? `(SELECT unnest(rows) AS n, generate_subscripts(rows, 1) AS place FROM (SELECT [${take}]::INT[] AS rows)) JOIN t USING (n)`
    : `(SELECT *, n AS place FROM t WHERE n // 2048 IN (${options.rowGroups ?? [0, 1, 2]}))`
  const order = keys.map(
    ({ column, descending, nullsFirst }) =>
      `${quoted(column)} ${descending ? 'DESC' : 'ASC'} NULLS ${nullsFirst ? 'FIRST' : 'LAST'}, `,
  )
  return { options, sql: `SELECT n FROM ${from} WHERE ${where} ORDER BY ${order.join('')} place` }
}
