// $any on lists of structs and of lists. DuckDB writes the file, and each filter's verdict beside it.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { writeQueries } from '../rows/python.js'
import { importEntry } from '../support/package.js'

const { readRows } = await importEntry('marquetry/rows')
const some = (list, name, test) => `len(list_filter(${list}, lambda ${name}: ${test})) > 0`

const CASES = [
  [
    { items: { $any: { sku: 'a1', price: { $gt: 5 } } } },
    some('items', 'e', "e.sku = 'a1' AND e.price > 5"),
  ],
  [
    { items: { $any: { $or: [{ price: null }, { 'box.size': 2 }] } } },
    some('items', 'e', 'e.price IS NULL OR e.box.size = 2'),
  ],
  [{ items: { $any: null } }, some('items', 'e', 'e IS NULL')],
  [{ items: { $any: { tags: { $any: 3 } } } }, some('items', 'e', some('e.tags', 'f', 'f = 3'))],
  [{ grid: { $any: { $any: { $gte: 9 } } } }, some('grid', 'e', some('e', 'f', 'f >= 9'))],
  [{ grid: { $any: { $not: { $any: 4 } } } }, some('grid', 'e', `NOT ${some('e', 'f', 'f = 4')}`)],
]

const { lists } = writeQueries({
  lists: `
    SELECT *, [${CASES.map(([, sql]) => sql)}] AS verdicts FROM (
      SELECT
        i AS id,
        if(i % 13 > 0, [if((i + j) % 17 > 0, {
          sku: 'a' || (i + j) % 3,
          price: nullif(i * j % 11, 7),
          box: if(j != 1, {size: i % 5}, NULL),
          tags: if(i % 7 > 0, range(j, i % 6), NULL)
        }, NULL) FOR j IN range(i % 4)], NULL) AS items,
        if(i % 19 > 0, [if(j != 2, range(i % 9, i % 12 - j), NULL) FOR j IN range(i % 5)], NULL) AS grid
      FROM range(40000) AS t(i))`,
})
const rows = await readRows(lists, { columns: ['id', 'verdicts'] })

for (const [at, [filter]] of CASES.entries()) {
  test(JSON.stringify(filter), async () => {
    for (const verdict of [true, false]) {
      const expected = rows.filter(({ verdicts }) => verdicts[at] === verdict).map(({ id }) => id)
      const options = { columns: ['id', 'items'], filter: verdict ? filter : { $not: filter } }
      const found = (await readRows(lists, options)).map(({ id }) => id)
      assert.ok(expected.length > 100)
      assert.deepEqual(found, expected)
    }
  })
}
