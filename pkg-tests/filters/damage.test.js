// Damage to one index, Bloom filter or set of statistics. None has a checksum, so some damage makes
// a false claim that cannot be seen. That may touch only the filters that rest on the claim, and
// only in its row group. Any other read must give exactly the rows that pyarrow reads.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { inspect, isDeepStrictEqual } from 'node:util'
import { tableFromIPC } from '@uwdata/flechette'
import { Anatomy } from '../damage/anatomy.js'
import { Random } from '../damage/random.js'
import { descendants, field } from '../damage/thrift.js'
import { writeFiles } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { importEntry } from '../support/package.js'
import { bytesOf, columnOf, replaceBytes } from './claims.js'
import { randomFilter } from './generate.js'
import { findRows, loadColumns } from './naive.js'

const { readParquet, ParquetError } = await importEntry('marquetry')
const { small } = await writeFiles('filters')
const CASES = Number(process.env.DAMAGE_CASES ?? 300)
const GROUP_ROWS = 128

const sound = readFileSync(small)
const columns = await loadColumns(small)
const toRows = (ipc) => tableFromIPC(ipc, { useDecimalBigInt: true }).toArray()
const whole = await readParquet(sound)
await assertReadsAs(whole, small)
const allRows = toRows(whole)
const rowOfId = new Map(allRows.map(({ id }, row) => [id, row]))

function changeByte(random, bytes) {
  const at = random.below(bytes.length)
  bytes[at] = random.pick([0, 255, bytes[at] + 2, bytes[at] - 2, random.below(256)])
  return bytes
}

/** Damage that always shows. */
function wreck(random, bytes) {
  const cut = bytes.subarray(0, 1 + random.below(Math.min(bytes.length, 15) - 1))
  return random.pick([cut, Buffer.alloc(bytes.length), Buffer.alloc(bytes.length, 255)])
}

const inBytes = (kind, change) => (random, anatomy, chunk) =>
  replaceBytes(anatomy, chunk, kind, change(random, bytesOf(anatomy, chunk, kind)))

function changeStatistic(random, _, chunk) {
  const nodes = descendants(field(chunk.metadata, 12)).filter(
    ({ wire }) => wire === 6 || wire === 8,
  )
  const node = random.pick(nodes)
  if (node.wire === 8) node.value = changeByte(random, Buffer.from(node.value))
  else node.value = BigInt(random.pick([-1, 0, 1, GROUP_ROWS, 2 ** 40]))
}

/**
 * Reads a damaged file, and checks what holds for any damage: a row is whole, comes once and in
 * order, and is right outside the damaged row group. Returns how the rest came out.
 */
async function tryCase(seed, kind, damage, { pruning = true, usesColumn = true }) {
  const random = new Random(`${kind} ${seed}`)
  const anatomy = new Anatomy(sound)
  const fits = (chunk) =>
    columnOf(chunk) in columns && (kind === 'statistics' || bytesOf(anatomy, chunk, kind))
  const chunk = random.pick(anatomy.chunks.filter(fits))
  const group = field(anatomy.footer, 4).value.indexOf(chunk.group)
  const tested = Object.entries(columns).filter(
    ([name]) => (name === columnOf(chunk)) === usesColumn,
  )
  const filter = randomFilter(random, Object.fromEntries(tested))
  damage(random, anatomy, chunk)

  const bytes = anatomy.toBytes()
  const slow = { byteLength: bytes.length, slice: async (from, to) => bytes.subarray(from, to) }
  const message = `Seed ${seed}, ${columnOf(chunk)}: ${inspect(filter, { depth: null })}`
  let rows
  try {
    rows = toRows(await readParquet(seed % 2 ? slow : bytes, { filter, pruning }))
  } catch (error) {
    assert.ok(
      error instanceof ParquetError && error.code === 'CORRUPT',
      `${message}\n${error.stack}`,
    )
    return 'refused'
  }
  const [found, expected] = [rows.map(({ id }) => rowOfId.get(id)), findRows(columns, filter)]
  assert.deepEqual(
    rows,
    allRows.filter((_, row) => found.includes(row)),
    message,
  )
  const outside = (numbers) => numbers.filter((row) => Math.floor(row / GROUP_ROWS) !== group)
  assert.deepEqual(outside(found), outside(expected), message)
  if (isDeepStrictEqual(found, expected)) return 'right'
  return found.every((row) => expected.includes(row)) ? 'lost' : 'added'
}

/** `allowed` has the outcomes other than 'right' that may occur, each with its greatest share. */
function check(title, kind, damage, allowed, options = {}) {
  const cases = Object.keys(allowed).length > 0 ? CASES : CASES / 5
  test(`${kind}: ${title}`, async () => {
    const seeds = {}
    for (let seed = 0; seed < cases; seed++) {
      const outcome = await tryCase(seed, kind, damage, options)
      if (outcome !== 'right') seeds[outcome] = [...(seeds[outcome] ?? []), seed]
    }
    for (const [outcome, list] of Object.entries(seeds))
      assert.ok(list.length <= (allowed[outcome] ?? 0) * cases, `${outcome} with the seeds ${list}`)
  })
}

const UNSEEN = { lost: 0.02, added: 0.02 }
const DAMAGES = {
  columnIndex: [inBytes('columnIndex', changeByte), UNSEEN],
  // A mismatch that shows after page bounds have ruled rows out cannot be undone.
  offsetIndex: [inBytes('offsetIndex', changeByte), { ...UNSEEN, refused: 0.05 }],
  bloomFilter: [inBytes('bloomFilter', changeByte), { lost: 0.02 }],
  statistics: [changeStatistic, UNSEEN],
}
for (const [kind, [damage, allowed]] of Object.entries(DAMAGES)) {
  check('one change seldom goes unseen', kind, damage, allowed)
  check('pruning: false is not touched', kind, damage, {}, { pruning: false })
  check(
    'a filter on other columns is not touched',
    kind,
    damage,
    {},
    {
      usesColumn: false,
    },
  )
  if (kind !== 'statistics') check('a wrecked one is passed over', kind, inBytes(kind, wreck), {})
}
