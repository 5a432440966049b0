// Proves that the oracle can fail. flechette builds the streams, so marquetry plays no part.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as f from '@uwdata/flechette'
import { writeFiles } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'

const { known } = await writeFiles('basics')

const list = f.list(f.field('element', f.int32()))
const point = f.struct({ x: f.int32() })
const pairs = f.map(f.field('key', f.utf8(), false), f.int32())
const RIGHT = {
  n: [f.int32(), [1, null, 3]],
  x: [f.float64(), [Number.NaN, -0, 0.1]],
  s: [f.utf8(), ['first', '', null]],
  l: [list, [[1, 2], [], null]],
  p: [point, [{ x: 1 }, { x: null }, null]],
  m: [pairs, [[['k', 1]], [], null]],
}

function build(changes = {}, rows = 3) {
  const columns = Object.entries({ ...RIGHT, ...changes })
    .filter(([, column]) => column)
    .map(([name, [type, values]]) => [name, f.columnFromArray(values.slice(0, rows), type)])
  return f.tableToIPC(f.tableFromColumns(columns), { format: 'stream' })
}

test('the oracle accepts the right table', () => assertReadsAs(build(), known))

const WRONG = {
  'a value': [{ n: [f.int32(), [1, null, 4]] }, /Value 2 of n .* is 4, and should be 3/],
  'zero for null': [{ n: [f.int32(), [1, 0, 3]] }, /Value 1 of n/],
  'a wider type': [{ n: [f.int64(), [1, null, 3]] }, /type of n/],
  'the sign of zero': [{ x: [f.float64(), [Number.NaN, 0, 0.1]] }, /Value 1 of x/],
  'the last bit of a float': [{ x: [f.float64(), [Number.NaN, -0, 0.1 + 2 ** -56]] }, /2 of x/],
  'a number for NaN': [{ x: [f.float64(), [0, -0, 0.1]] }, /Value 0 of x/],
  'null for an empty string': [{ s: [f.utf8(), ['first', null, null]] }, /Value 1 of s/],
  'large strings': [{ s: [f.largeUtf8(), RIGHT.s[1]] }, /type of s/],
  'an unasked dictionary': [{ s: [f.dictionary(f.utf8()), RIGHT.s[1]] }, /dictionary of s/],
  'items in the wrong list': [{ l: [list, [[1], [2], null]] }, /Value 0 of l /],
  'an empty list for null': [{ l: [list, [[1, 2], [], []]] }, /Value 2 of l /],
  'an item': [{ l: [list, [[1, 5], [], null]] }, /Value 1 of l.element/],
  'a null at the wrong level': [{ p: [point, [{ x: 1 }, null, null]] }, /Value 1 of p /],
  'a map key': [{ m: [pairs, [[['j', 1]], [], null]] }, /m.entries.key/],
  'a missing column': [{ s: undefined }, /has the fields/],
  'a renamed column': [{ m: undefined, renamed: RIGHT.m }, /name of m/],
}
for (const [name, [changes, message]] of Object.entries(WRONG)) {
  test(`the oracle notices ${name}`, () =>
    assert.rejects(assertReadsAs(build(changes), known), { name: 'AssertionError', message }))
}

test('the oracle notices a missing row', () =>
  assert.rejects(assertReadsAs(build({}, 2), known), /has 2 values, and should have 3/))

test('the oracle notices a missing dictionary', () =>
  assert.rejects(assertReadsAs(build(), known, { dictionary: true }), /dictionary of s/))

test('the oracle validates in full', async () => {
  const ipc = Buffer.from(build())
  ipc[ipc.indexOf('first')] = 0xff
  await assert.rejects(assertReadsAs(ipc, known), /not valid Arrow.*UTF8/)
  await assert.rejects(assertReadsAs(build().subarray(0, -40), known), /not valid Arrow/)
})

test('the oracle does not pass a file that it cannot read', () =>
  assert.rejects(assertReadsAs(build(), `${known}.missing`), /The oracle failed/))
