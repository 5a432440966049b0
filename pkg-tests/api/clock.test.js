// All reads share one clock. Here it moves by a fixed step each time it is looked at, so no test
// depends on the machine's speed.
import assert from 'node:assert/strict'
import { getEventListeners } from 'node:events'
import { readFileSync } from 'node:fs'
import { beforeEach, test } from 'node:test'
import { setImmediate as nextTask } from 'node:timers/promises'
import { writeFiles } from '../support/files.js'
import { collect } from '../support/outputs.js'
import { importEntry } from '../support/package.js'
import { runScript } from '../support/script.js'
import { slowSource } from '../support/sources.js'

const { openParquet, readParquet, readParquetSync } = await importEntry('marquetry')
const { readRows } = await importEntry('marquetry/rows')
const { orders, large } = await writeFiles('basics')
const bytes = readFileSync(orders)
const file = await openParquet(bytes)

let now = performance.now()
performance.now = () => now++
beforeEach(() => nextTask())

const SHORT_CALLS = {
  openParquet: () => openParquet(bytes),
  'a failing openParquet': () => assert.rejects(openParquet(new Uint8Array(20))),
  readParquet: () => readParquet(bytes, { limit: 1 }),
  count: () => file.count(),
  explain: () => file.explain(),
  batches: () => collect(file.batches({ limit: 1 })),
  stream: () => collect(file.stream({ limit: 1 })),
  readRows: () => readRows(file, { limit: 1 }),
}

for (const [name, call] of Object.entries(SHORT_CALLS)) {
  test(`${name}() in a loop lets the event loop run`, async (t) => {
    // No single call takes a whole turn.
    t.mock.method(performance, 'now', () => (now += 0.1))
    let hasRun = false
    setImmediate(() => {
      hasRun = true
    })
    for (let count = 0; count < 1000 && !hasRun; count++) await call()
    assert.ok(hasRun)
  })

  test(`${name}() alone does not wait for the event loop, however old the last read`, async (t) => {
    await call()
    await nextTask()
    now += 1000
    t.mock.method(performance, 'now', () => (now += 0.1))
    assert.notEqual(await Promise.race([nextTask('waited'), call()]), 'waited')
  })
}

test('a loop of short reads sees a timeout', async () => {
  const signal = AbortSignal.timeout(1)
  const loop = async () => {
    for (let count = 0; count < 100_000; count++) await file.count({ signal })
  }
  await assert.rejects(loop, { name: 'TimeoutError' })
})

test('forty scans share each turn, and none is left out', async () => {
  let [last, longest, isDone] = [now, 0, false]
  const watching = (async () => {
    for (; !isDone; last = now) {
      await nextTask()
      longest = Math.max(longest, now - last)
    }
  })()
  const rows = Array(40).fill(0)
  let leastAtFirstEnd
  const scan = async (_, index) => {
    const onProgress = (progress) => {
      rows[index] = progress.rows
    }
    await file.read({ columns: ['id'], batchSize: 25, onProgress })
    leastAtFirstEnd ??= Math.min(...rows)
  }
  await Promise.all(rows.map(scan))
  isDone = true
  await watching
  // Two turns, and a look at the clock by each scan. With a turn each, it would be 1,000.
  assert.ok(longest < 100, `${longest} ms`)
  assert.ok(leastAtFirstEnd > file.numRows / 2, `${leastAtFirstEnd} rows`)
})

test('a synchronous read ends even when the turn is over', async () => {
  const expected = await readParquet(bytes)
  now += 1000
  assert.deepEqual(readParquetSync(bytes), expected)
})

test('reads end under fake timers', async () => {
  const output = await runScript(
    `import { mock } from 'node:test'
    mock.timers.enable()
    let now = 0
    performance.now = () => (now += 10)
    const { openParquet } = await import('marquetry')
    const file = await openParquet(process.argv[1])
    await file.read({ batchSize: 100 })
    console.log(await file.count())`,
    orders,
  )
  assert.equal(Number(output), file.numRows)
})

test('thirty reads add one listener to their signal, and all see its abort', async () => {
  const controller = new AbortController()
  const { signal } = controller
  const source = slowSource(large)
  const opened = await openParquet(source)
  source.slice = () => new Promise(() => {})
  const reads = Array.from({ length: 15 }, () => [
    opened.read({ signal }),
    openParquet(source, { signal }),
  ]).flat()
  await readParquet(bytes, { signal })
  assert.equal(getEventListeners(signal, 'abort').length, 1)
  controller.abort()
  await Promise.all(reads.map((read) => assert.rejects(read, { name: 'AbortError' })))
  assert.deepEqual(getEventListeners(signal, 'abort'), [])
})
