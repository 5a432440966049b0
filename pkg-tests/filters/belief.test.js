// What is believed from which writer, and what a contradiction discredits. The files are sound
// ones with a changed footer or column index.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { root } from '../../scripts/system/paths.js'
import { Anatomy } from '../damage/anatomy.js'
import { field } from '../damage/thrift.js'
import { importEntry } from '../support/package.js'
import { bytesOf, columnOf, editColumnIndex, replaceBytes } from './claims.js'

const { openParquet } = await importEntry('marquetry')

// Field ids of Statistics, of ColumnIndex and of FileMetaData.
const [OLD_MAX, OLD_MIN, NULL_COUNT, MAX, MIN] = [1, 2, 3, 5, 6]
const [IS_MAX_EXACT, IS_MIN_EXACT, NAN_COUNT] = [7, 8, 9]
const [NULL_PAGES, MINS, MAXES, BOUNDARY_ORDER, NULL_COUNTS] = [1, 2, 3, 4, 5]
const [CREATED_BY, COLUMN_ORDERS] = [6, 7]

const count = (number) => ({ wire: 6, value: BigInt(number) })
const binary = (text) => ({ wire: 8, value: Buffer.from(text) })
const int32 = (number) => binary(Int32Array.of(number).buffer)

/** In the first row group of each, `id` runs from 0 in pages of 12 rows. */
function takeApart(column, writer = 'pyarrow-27.0.0') {
  const path = join(root, 'tests/fixtures/writers', `${writer}.parquet`)
  const anatomy = new Anatomy(readFileSync(path))
  const chunk = anatomy.chunks.find((it) => columnOf(it) === column)
  const statistics = field(chunk.metadata, 12).value
  return {
    anatomy,
    chunk,
    statistics,
    editIndex: (edit) => editColumnIndex(anatomy, chunk, edit),
    /** Sets entries of the column index, given as [list, page, node]. */
    setPages(...entries) {
      this.editIndex((index) => {
        for (const [list, page, node] of entries) index.get(list).value[page] = node
      })
    },
    signAs(createdBy, hasOrders = true) {
      anatomy.footer.value.set(CREATED_BY, binary(createdBy))
      if (!hasOrders) anatomy.footer.value.delete(COLUMN_ORDERS)
    },
    open: () => openParquet(anatomy.toBytes()),
    count: async (filter) =>
      (await openParquet(anatomy.toBytes())).count({ filter, rowGroups: [0] }),
  }
}

describe('writers', () => {
  const NUMBERS = 'id uint32 float'
  const ALL = `${NUMBERS} refund link nulls`
  const CASES = [
    ['parquet-mr version 1.15.2 (build abc)', true, ALL],
    ['parquet-mr version 1.15.2 (build abc)', false, 'id'],
    ['parquet-mr version 1.10.0-SNAPSHOT', true, 'id'],
    ['parquet-mr version 2.6.0 (build velox)', true, `${NUMBERS} link`],
    ['parquet-mr (build 5e3c)', true, 'id'],
    ['parquet-mr-trino version 484 (build n/a)', false, ALL],
    ['parquet-cpp-arrow version 11.0.0', true, ALL],
    ['parquet-cpp-arrow version 10.0.1', true, `${NUMBERS} refund`],
    ['parquet-cpp version 1.5.1-SNAPSHOT', true, `${NUMBERS} link`],
    ['parquet-rs version 49.0.0', false, ALL],
    ['parquet-rs version 5.2.0', false, 'id float link'],
    ['parquet-rs version 5.1.0', false, 'id'],
    ['DuckDB', false, ALL],
    ['Polars (python) version 2.1.0 (build abc)', true, ALL],
    ['Polars (python) version 2.0.0 (build abc)', true, 'id uint32 refund link nulls'],
    ['Polars (python) version 2.0.0rc1', true, 'id link'],
    ['Polars', true, 'id link'],
    ['Polars', false, 'id'],
    ['Arrow2 - Native Rust implementation of Arrow', true, ''],
    ['ClickHouse v24.8.4.1-lts', true, `${NUMBERS} link nulls`],
    ['ClickHouse version 26.5.1 (build abc)', true, ALL],
    ['impala version 2.10.0-RELEASE (build abc)', true, 'id'],
    ['hyparquet', true, `${NUMBERS} link`],
    ['hyparquet', false, 'id'],
    ['@someone/parquetjs', true, ''],
    ['parquet-go version 18.4.0', true, `${NUMBERS} link`],
    ['parquet-go version latest', false, 'id'],
    ['DuckDBish version 9', false, 'id'],
    ['', false, 'id'],
  ]
  for (const [createdBy, hasOrders, expected] of CASES) {
    test(`"${createdBy}" ${hasOrders ? 'with' : 'without'} column orders`, async () => {
      const file = takeApart('id')
      file.signAs(createdBy, hasOrders)
      const chunks = (await file.open()).columnChunks(0)
      const believed = chunks.filter(({ statistics }) => statistics.max !== undefined)
      const found = believed.map(({ path }) => path[0]).filter((name) => ALL.includes(name))
      if (chunks[0].statistics.nullCount !== undefined) found.push('nulls')
      assert.equal(found.join(' '), expected)
    })
  }

  test("an unknown writer's maximum of strings needs an exactness flag", async () => {
    const file = takeApart('sign')
    file.signAs('unheard-of')
    file.statistics.set(MAX, binary('b'))
    assert.equal(await file.count({ sign: 'é' }), 0)
    file.statistics.delete(IS_MAX_EXACT)
    assert.equal(await file.count({ sign: 'é' }), 12)
  })

  test("an unknown writer's column index and Bloom filter need column orders", async () => {
    const lies = {
      'pyarrow-27.0.0': (file) => file.setPages([MAXES, 1, int32(13)]),
      'spark-4.2.1'({ anatomy, chunk }) {
        const bytes = bytesOf(anatomy, chunk, 'bloomFilter')
        replaceBytes(anatomy, chunk, 'bloomFilter', bytes.fill(0, bytes.length % 32))
      },
    }
    for (const [writer, lie] of Object.entries(lies)) {
      const file = takeApart('id', writer)
      lie(file)
      file.signAs('unheard-of')
      assert.equal(await file.count({ id: 20 }), 0)
      file.signAs('unheard-of', false)
      assert.equal(await file.count({ id: 20 }), 1)
    }
  })
})

describe('a false maximum in the footer is not believed beside', () => {
  const CASES = {
    'more nulls than rows': [NULL_COUNT, count(49)],
    'more NaNs than rows': [NAN_COUNT, count(49)],
    'as many nulls as rows': [NULL_COUNT, count(48)],
    'another deprecated maximum': [OLD_MAX, int32(47)],
    'a greater minimum': [MIN, int32(6)],
    'a null in a required column': [NULL_COUNT, count(1), true],
  }
  for (const [name, [id, node, isRequired]] of Object.entries(CASES)) {
    test(name, async () => {
      const file = takeApart('id')
      file.statistics.set(MAX, int32(5))
      file.statistics.delete(OLD_MAX)
      // No page is read, so that the levels of a column that is made required do not matter.
      if (isRequired) field(field(file.anatomy.footer, 2).value[1], 3).value = 0n
      const explain = async () =>
        (await (await file.open()).explain({ filter: { id: 20 } })).rowGroups[0]
      assert.equal((await explain()).prunedBy, 'statistics')
      file.statistics.set(id, node)
      assert.equal((await explain()).prunedBy, undefined)
      assert.deepEqual((await file.open()).columnChunks(0)[0].statistics, {})
      if (!isRequired) assert.equal(await file.count({ id: 20 }), 1)
    })
  }
})

describe("a page's false maximum is not believed beside", () => {
  const CASES = {
    "a page below the chunk's minimum": (file) => file.setPages([MINS, 0, int32(-1)]),
    "a page above the chunk's maximum": (file) => file.setPages([MAXES, 3, int32(48)]),
    "pages that miss the chunk's exact maximum": (file) => file.setPages([MAXES, 3, int32(46)]),
    'null counts that do not add up': (file) => file.setPages([NULL_COUNTS, 2, count(1)]),
    'a page whose bounds cross': (file) =>
      file.setPages([MINS, 3, int32(47)], [MAXES, 3, int32(46)]),
    'a page with more nulls than rows'(file) {
      file.statistics.set(NULL_COUNT, count(13))
      file.setPages([NULL_COUNTS, 2, count(13)])
    },
    'a page of nulls that is not flagged'(file) {
      file.statistics.set(NULL_COUNT, count(12))
      file.setPages([NULL_COUNTS, 2, count(12)])
    },
    'a null page that the chunk does not count'(file) {
      file.setPages([NULL_PAGES, 2, { wire: 3, value: [1] }])
      file.editIndex((index) => index.delete(NULL_COUNTS))
    },
    'a false ascending order': (file) => file.setPages([MINS, 2, int32(11)]),
    'a false descending order': (file) =>
      file.editIndex((index) => index.set(BOUNDARY_ORDER, { wire: 5, value: 2n })),
  }
  for (const [name, contradict] of Object.entries(CASES)) {
    test(name, async () => {
      const file = takeApart('id')
      file.setPages([MAXES, 1, int32(13)])
      assert.equal(await file.count({ id: 20 }), 0)
      contradict(file)
      assert.equal(await file.count({ id: 20 }), 1)
    })
  }
})

test('empty bounds say nothing of a page with values', async () => {
  const empty = [0, 1, 2, 3].flatMap((page) =>
    [MINS, MAXES].map((list) => [list, page, binary('')]),
  )
  for (const [column, value, rows] of [
    ['id', 20, 1],
    ['sign', 'é', 12],
  ]) {
    for (const hasStatistics of [true, false]) {
      const file = takeApart(column)
      file.setPages(...empty)
      if (!hasStatistics) file.statistics.clear()
      assert.equal(await file.count({ [column]: value }), rows)
    }
  }
})

test("a column index that contradicts the chunk's statistics discredits them too", async () => {
  const file = takeApart('id')
  file.statistics.set(MIN, int32(10)).delete(IS_MIN_EXACT)
  file.statistics.delete(OLD_MIN)
  // By the footer, no row meets the first condition on id. The second has the index fetched.
  const filter = {
    $or: [
      { id: 4, uint32: 5 },
      { id: 20, uint32: 21 },
    ],
  }
  assert.equal(await file.count(filter), 2)
})

test('strings that the index cuts shorter than the footer are no contradiction', async () => {
  for (const writer of ['spark-4.2.1', 'parquet-wasm-0.4.0']) {
    const file = takeApart('link', writer)
    file.setPages([MINS, 0, binary('http')], [MAXES, 3, binary('httq')])
    // A page that falsely counts no null shows whether the index is still used.
    const nulls = Number(file.statistics.get(NULL_COUNT).value)
    let taken
    file.editIndex((index) => {
      index.set(BOUNDARY_ORDER, { wire: 5, value: 0n })
      taken = Number(index.get(NULL_COUNTS).value[0].value)
    })
    file.setPages([NULL_COUNTS, 0, count(0)])
    file.statistics.set(NULL_COUNT, count(nulls - taken))
    assert.equal(await file.count({ link: null }), nulls - taken)
  }
})
