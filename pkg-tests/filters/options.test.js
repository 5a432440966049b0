import assert from 'node:assert/strict'
import { test } from 'node:test'
import { inspect } from 'node:util'
import { describeEntries } from '../conformance/entries.js'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'

const path = (await writeFiles('filters'))['mixed-indexed']
const circular = {}
circular.$not = circular

const FILTERS = [
  [[], /object/],
  [{ txet: 'a' }, /"text"/],
  [{ 'user.agee': 1 }, /age"/],
  [{ id: { $gtee: 1 } }, /\$gte"/],
  [{ $orr: [] }, /\$or"/],
  [{ user: { age: 1 } }, /dot/],
  [{ user: 1 }, /path/],
  [{ list: 1 }, /list or a map/],
  [{ map: { $gt: 1 } }, /list or a map/],
  [{ 'map.key': 1 }, /\$any/],
  [{ id: { $any: 1 } }, /needs a list or a map; found int64/],
  [{ list: { $any: { $gtt: 1 } } }, /\$gt"/],
  [{ list: { $any: 'a' } }, /filter\.list\.\$any must be a number/],
  [{ map: { $any: { valeu: 1 } } }, /"value"/],
  [{ list: { $contains: 'a' } }, /inside \$any/],
  [{ id: { $startsWith: '1' } }, /string or binary/],
  [{ text: { $contains: 1 } }, /string or a Uint8Array/],
  [{ text: { $regex: 1 } }, /RegExp/],
  [{ text: { $regex: '(' } }, /regular expression/],
  [{ text: { $regex: 'a', $options: 'q' } }, /flags/],
  [{ text: { $options: 'i' } }, /beside \$regex/],
  [{ id: { $in: [...Array(999).keys(), 'a'] } }, /\$in\[999\]/],
  [{ 'user.tags': 'a' }, /list or a map/],
  [{ id: undefined }, /undefined/],
  [{ id: {} }, /operator/],
  [{ id: { $lt: null } }, /null/],
  [{ id: { $in: [1, null] } }, /\$in\[1\]/],
  [{ id: { $nin: 1 } }, /array/],
  [{ id: [1, 2] }, /number/],
  [{ id: '1.5x' }, /number/],
  [{ $and: {} }, /array/],
  [{ $or: [null] }, /\$or\[0\]/],
  [{ bool: 1 }, /true or false/],
  [{ text: 1 }, /string/],
  [{ text: /a/ }, /\$regex/],
  [{ decimal7: 'ten' }, /decimal/],
  [{ date: '2023-02-30' }, /ISO/],
  [{ date: new Date(Number.NaN) }, /Date/],
  [{ micros: Number.NaN }, /bigint/],
  [{ time32: '25:00' }, /13:05/],
  [{ uuid: 'abc' }, /UUID/],
  [circular, /holds itself/],
]
const OTHERS = [
  [{ offset: -1 }, /offset/],
  [{ limit: 1.5 }, /limit/],
  [{ rowGroups: [3] }, /rowGroups\[0\]/],
  [{ rowGroups: 0 }, /rowGroups/],
  [{ pruning: 0 }, /pruning/],
  [{ take: 1 }, /array or a typed array/],
  [{ take: [0, 6144] }, /take\[1\].*6144/],
  [{ take: [-1n] }, /take\[0\]/],
  [{ take: Float64Array.of(0.5) }, /whole number/],
  [{ take: [0], rowGroups: [0] }, /not both/],
  [{ orderBy: 1 }, /descending: true/],
  [{ orderBy: 'txet' }, /"text"/],
  [{ orderBy: ['id', { descending: true }] }, /orderBy\[1\]/],
  [{ orderBy: { column: 'id', descendng: true } }, /"descending"/],
  [{ orderBy: 'list' }, /no order/],
  [{ orderBy: 'user' }, /field of a struct/],
  [{ rowNumber: true }, /name/],
  [{ rowNumber: 'id' }, /another name/],
]

describeEntries('options that choose rows', {}, ({ openParquet, readParquet }) => {
  const cases = [...FILTERS.map(([filter, message]) => [{ filter }, message]), ...OTHERS]
  for (const [options, message] of cases) {
    test(`refuses ${inspect(options, { depth: 3, breakLength: 200, compact: 9, maxArrayLength: 3 })}`, () =>
      assert.rejects(readParquet(path, options), parquetError('INVALID_OPTION', message)))
  }

  test('count() takes no limit', async () => {
    const file = await openParquet(path)
    await assert.rejects(file.count({ limit: 1 }), parquetError('INVALID_OPTION', /limit/))
  })

  test('a list of 200,000 values works', async () => {
    const $in = Array.from({ length: 200_000 }, (_, index) => 3 * index)
    assert.equal(await (await openParquet(path)).count({ filter: { id: { $in } } }), 2048)
  })
})
