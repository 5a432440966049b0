import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'
import { describeEntries } from './entries.js'
import { ALL_WAYS, assertReadsInWays, assertSurvivesReexport, FEW_WAYS } from './ways.js'

const { nested: path, deep } = await writeFiles('features')

/** `columns`, and the same as paths of Arrow fields. */
const SELECTIONS = [
  [['struct.a'], [['struct', 'a']]],
  [['struct.b'], [['struct', 'b']]],
  [['struct.b.d'], [['struct', 'b', 'd']]],
  [
    ['struct.a', 'list', 'struct.b.c'],
    [['struct', 'a'], ['list'], ['struct', 'b', 'c']],
  ],
  [['struct.b.d', 'struct'], [['struct']]],
  [['list_struct.b'], [['list_struct', 'element', 'b']]],
  [['list_struct.element.a'], [['list_struct', 'element', 'a']]],
  [
    ['map_struct_map.value.a'],
    [
      ['map_struct_map', 'entries', 'key'],
      ['map_struct_map', 'entries', 'value', 'a'],
    ],
  ],
  [['pair.x'], [['pair.x']]],
  [['pair.y.z'], [['pair', 'y.z']]],
]

describeEntries('nested data', {}, ({ openParquet }) => {
  test('lists, structs and maps with nulls and empties at each level', async () => {
    const file = await openParquet(path)
    await assertReadsInWays(file, ALL_WAYS, { path })
    await assertSurvivesReexport(file, { path })
  })

  test('thirty levels', async () =>
    assertReadsInWays(await openParquet(deep), ALL_WAYS, { path: deep }))

  for (const [columns, select] of SELECTIONS) {
    test(`columns: ${columns.join(', ')}`, async () =>
      assertReadsInWays(await openParquet(path), FEW_WAYS, { path, select }, { columns }))
  }

  for (const dictionary of [['struct.b.c'], ['list_list_list'], ['map_struct_map']]) {
    test(`dictionary: ${dictionary} encodes the strings under that path`, async () =>
      assertReadsInWays(await openParquet(path), [['read', { dictionary }]], { path }))
  }

  test('an unknown field gets a hint', async () => {
    const hint = parquetError('INVALID_OPTION', /Did you mean "struct\.b\.d"/)
    await assert.rejects((await openParquet(path)).read({ columns: ['struct.b.dd'] }), hint)
  })

  test('schema describes the tree, and columnChunks its leaves', async () => {
    const file = await openParquet(path)
    const outline = ({ name, type, children }) =>
      `${name}: ${type}${children.length > 0 ? `<${children.map(outline).join(', ')}>` : ''}`
    const outlines = file.schema.map(outline)
    assert.equal(outlines[4], 'struct: struct<a: int32, b: struct<c: utf8, d: float64>>')
    assert.equal(
      outlines[5],
      'list_struct: list<element: struct<a: timestamp[ms], b: list<element: binary>>>',
    )
    assert.match(outlines[6], /^map: map<\w+: struct<key: utf8, value: int64>>$/)
    assert.deepEqual(file.columnChunks(0)[0].path, ['list', 'list', 'element'])
  })
})
