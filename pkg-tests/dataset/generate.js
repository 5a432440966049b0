// Random reads of the datasets of writers/datasets.py, each with the SQL that means the same.
import { times } from '../filters/generate.js'
import { randomFilterAndSql } from '../order/generate.js'

const KEYS = 'id small ratio price seen label flag person.age person.name year city'.split(' ')
const TEXTS = ['', 'a', 'b', 'é', 'Oslo', '007', 'São Paulo', 'a/b=c', '50% +1', 'o']
const SIGNS = { $eq: '=', $ne: '!=', $lt: '<', $lte: '<=', $gt: '>', $gte: '>=' }

const quoted = (path) => path.replace(/[^.]+/g, '"$&"')
/** SQL's ANY is null if no element matches and one is null, where `$any` is false. */
const some = (list, test) => `len(list_filter(${list}, lambda e: ${test})) > 0`

/** `make` gives a literal and its SQL. */
function randomComparison(random, value, make) {
  const [operator, sign] = random.pick(Object.entries(SIGNS))
  const [literal, sql] = make()
  const list = times(random.pick([2, 2, 300]), make)
  const [literals, texts] = [0, 1].map((side) => list.map((pair) => pair[side]))
  return random.pick([
    ...times(4, () => [{ [operator]: literal }, `${value} ${sign} ${sql}`]),
    [{ $in: literals }, `${value} IN (${texts})`],
    [{ $nin: literals }, `${value} NOT IN (${texts})`],
    [null, `${value} IS NULL`],
    [{ $ne: null }, `${value} IS NOT NULL`],
  ])
}

function randomText(random, value) {
  const text = random.pick(TEXTS)
  return random.pick([
    randomComparison(random, value, () => [random.pick(TEXTS)].flatMap((it) => [it, `'${it}'`])),
    [{ $startsWith: text }, `starts_with(${value}, '${text}')`],
    [{ $contains: text }, `contains(${value}, '${text}')`],
    [{ $regex: '^[sé]', $options: 'i' }, `regexp_matches(${value}, '^[sé]', 'i')`],
  ])
}

function randomTest(random, has) {
  const same = (make) => () => [make()].flatMap((it) => [it, it])
  const number = (value, make = () => random.below(100)) =>
    randomComparison(random, value, same(make))
  const time = () => {
    const day = 1 + random.below(5)
    const text = `1970-01-0${day} ${random.pick(['00:00:00', '00:00:00.000001', '12:00:00.0005'])}`
    return [text, `TIMESTAMP '${text}'`]
  }
  const inList = (list, [condition, sql]) => [{ $any: condition }, some(list, sql)]
  const [ratio, flag] = [random.below(100) / 10, random.below(2) === 0]
  const [quantity, quantitySql] = number('e.qty')
  const [value, valueSql] = number('e.value')
  const choices = {
    id: () => number('id', () => random.below(900)),
    small: () => number('small'),
    price: () => number('price', () => random.below(1e5) / random.pick([1e3, 1e4, 1e5])),
    // DuckDB takes NaN as the greatest number, and a filter as none.
    ratio: () =>
      random.pick([
        [ratio, `ratio = ${ratio}::DOUBLE`],
        [{ $lte: ratio }, `ratio <= ${ratio}::DOUBLE`],
        [{ $gt: ratio }, `ratio > ${ratio}::DOUBLE AND NOT isnan(ratio)`],
      ]),
    seen: () => randomComparison(random, 'seen', time),
    label: () => randomText(random, 'label'),
    flag: () => [flag, `flag = ${flag}`],
    person: () => [null, 'person IS NULL'],
    'person.age': () => number('person.age'),
    scores: () => inList('scores', number('e')),
    items: () => inList('items', [{ qty: quantity }, quantitySql]),
    stock: () => inList('map_entries(stock)', [{ value }, valueSql]),
    year: () => number('year', () => random.pick([-2, 0, 2023, 2023.5, 2024])),
    city: () => randomText(random, 'city'),
  }
  const path = random.pick([...Object.keys(choices), 'year', 'city', 'id'].filter(has))
  const [condition, sql] = choices[path]()
  return [{ [path]: condition }, sql]
}

/** `names` are the dataset's columns. `where` is the SQL of the read without its slice. */
export function randomRead(random, names, numRows) {
  const has = (path) => names.includes(path.split('.')[0])
  const sometimes = (odds, make) => (random.below(odds) === 0 ? make() : undefined)
  const size = () => random.below(random.pick([3, 30, 300, 1000]))
  const orderBy = times(random.pick([0, 0, 1, 1, 2, 3]), () => ({
    column: random.pick(KEYS),
    descending: random.below(2) === 0,
    nullsFirst: random.below(3) === 0,
  }))
  const take = sometimes(4, () => {
    const rows = times(random.pick([0, 1, 5, 50, 500]), () => random.below(numRows))
    return random.pick([rows, rows.toSorted((a, b) => a - b)])
  })
  const [filter, where = 'true'] =
    random.below(3) > 0 ? randomFilterAndSql(random, () => randomTest(random, has)) : []
  const columns = [...new Set(times(1 + random.below(5), () => random.pick(names)))]
  const part = !columns.includes('person') && sometimes(4, () => random.pick(['age', 'name']))
  const options = {
    columns: part ? [...columns, `person.${part}`] : columns,
    take,
    filter,
    orderBy,
    offset: sometimes(4, size),
    limit: sometimes(2, size),
    batchSize: sometimes(2, () => random.pick([7, 64])),
    dictionary: sometimes(2, () =>
      random.pick([true, false, columns.filter((it) => KEYS.includes(it))]),
    ),
    fileName: sometimes(3, () => 'filename'),
    rowNumber: sometimes(2, () => 'n'),
    int64: sometimes(4, () => 'float64'),
    decimal: sometimes(2, () => random.pick(['string', 'float64'])),
    pruning: sometimes(5, () => false),
  }
  const price = { string: 'price::VARCHAR AS price', float64: 'price::DOUBLE AS price' }
  const selected = [
    ...columns.map((name) => (name === 'price' && price[options.decimal]) || quoted(name)),
    part && `CASE WHEN person IS NOT NULL THEN {'${part}': person.${part}} END AS person`,
    options.fileName,
    options.rowNumber,
  ]
  const from = take
    ? `(SELECT unnest(rows) AS n, generate_subscripts(rows, 1) AS place FROM (SELECT [${take}]::INT[] AS rows)) JOIN t USING (n)`
    : '(SELECT *, n AS place FROM t)'
  const order = orderBy.map(
    ({ column, descending, nullsFirst }) =>
      `s.${quoted(column)} ${descending ? 'DESC' : 'ASC'} NULLS ${nullsFirst ? 'FIRST' : 'LAST'}, `,
  )
  const matches = `(FROM ${from} WHERE ${where}) s`
  const slice = `LIMIT ${options.limit ?? 'ALL'} OFFSET ${options.offset ?? 0}`
  return {
    options,
    sql: `SELECT ${selected.filter(Boolean)} FROM ${matches} ORDER BY ${order.join('')} place ${slice}`,
    countSql: `SELECT count(*)::DOUBLE AS count FROM ${matches}`,
  }
}
